package io.millrace.broker.controller;

import io.millrace.spi.metadata.Condition;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Write;
import java.util.ArrayList;
import java.util.List;

/** Packs the steps of a decision into as few transactions as the store's size limit allows. */
final class Transactions {
    private Transactions() {}

    /** Keeps the order, splits no step, and puts the condition on every transaction. */
    static List<Transaction> pack(List<List<Write>> steps, Condition condition) {
        List<Transaction> transactions = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        int sizeBytes = condition.sizeBytes();
        for (List<Write> step : steps) {
            int stepBytes = step.stream().mapToInt(Write::sizeBytes).sum();
            if (sizeBytes + stepBytes > Transaction.MAX_BYTES) {
                transactions.add(new Transaction(List.of(condition), writes));
                writes.clear();
                sizeBytes = condition.sizeBytes();
            }
            writes.addAll(step);
            sizeBytes += stepBytes;
        }
        if (!writes.isEmpty()) {
            transactions.add(new Transaction(List.of(condition), writes));
        }
        return transactions;
    }
}
