package io.millrace.broker.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.record.BatchView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What was asked of one log, and how much of that the store has promised to keep. */
final class LogModel {
    final LogId id;
    final List<ByteBuffer> batches = new ArrayList<>();
    int nextSequence;
    long acknowledgedEnd;
    long requestedStart;
    long acknowledgedStart;
    boolean deletionRequested;
    boolean deletionAcknowledged;

    LogModel(LogId id) {
        this.id = id;
    }

    static BatchView view(ByteBuffer batch) {
        return new BatchView().wrap(batch, 0);
    }

    /** Under {@code log.sync=os}, a power cut takes back what was acknowledged. */
    void forgetPromises() {
        acknowledgedEnd = 0;
        acknowledgedStart = 0;
    }

    /** Checks a recovered log, and from then on expects what it holds. */
    void verify(Log log) throws IOException {
        long start = log.view().startOffset();
        long end = log.view().endOffset();
        assertThat(end).as("end of %s", id).isGreaterThanOrEqualTo(acknowledgedEnd);
        assertThat(start).as("start of %s", id).isBetween(acknowledgedStart, requestedStart);
        batches.removeIf(batch -> view(batch).baseOffset() >= end);
        assertThat(StoreFixture.readAll(log))
                .isEqualTo(batches.stream()
                        .filter(batch -> view(batch).lastOffset() >= start)
                        .toList());
        verifyProducerAndEpochs(log, end);
        acknowledgedEnd = end;
        acknowledgedStart = start;
        requestedStart = start;
    }

    private void verifyProducerAndEpochs(Log log, long end) {
        nextSequence = 0;
        if (batches.isEmpty()) {
            assertThat(end).isZero();
            return;
        }
        BatchView last = view(batches.get(batches.size() - 1));
        assertThat(last.lastOffset() + 1).isEqualTo(end);
        assertThat(log.findRetry(last).baseOffset()).isEqualTo(last.baseOffset());
        nextSequence = last.lastSequence() + 1;
        for (ByteBuffer batch : batches) {
            if (view(batch).baseOffset() >= log.view().startOffset()) {
                assertThat(log.epochOf(view(batch).baseOffset()))
                        .isEqualTo(view(batch).leaderEpoch());
            }
        }
    }
}
