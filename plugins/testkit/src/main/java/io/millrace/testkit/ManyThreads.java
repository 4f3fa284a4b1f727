package io.millrace.testkit;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a check on several threads at once. */
final class ManyThreads {
    private static final int THREADS = 8;
    private static final int ROUNDS = 200;

    private ManyThreads() {}

    static void repeat(Runnable check) throws Exception {
        var start = new CyclicBarrier(THREADS);
        Callable<Boolean> task = () -> {
            start.await();
            for (int round = 0; round < ROUNDS; round++) {
                check.run();
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Boolean> outcome : threads.invokeAll(Collections.nCopies(THREADS, task))) {
                outcome.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
