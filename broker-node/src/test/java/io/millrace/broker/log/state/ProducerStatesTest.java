package io.millrace.broker.log.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProducerStatesTest {
    private ProducerStates states = new ProducerStates(List.of());
    private long endOffset;

    private static BatchView batch(int epoch, int sequence, int records) {
        var builder = new BatchBuilder().producer(7, (short) epoch, sequence);
        for (int count = 0; count < records; count++) {
            builder.add(0, null, null);
        }
        return new BatchView().wrap(builder.build(), 0);
    }

    private Appended append(BatchView batch, long nowMillis) {
        assertThat(states.findRetry(batch, true)).isNull();
        batch.assignBaseOffset(endOffset);
        endOffset = batch.lastOffset() + 1;
        states.onAppended(batch, nowMillis);
        return Appended.of(batch);
    }

    private void assertRefused(BatchView batch, boolean logEverHeldRecords, ErrorCode error) {
        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(() -> states.findRetry(batch, logEverHeldRecords))
                .extracting(ApiException::error)
                .isEqualTo(error);
    }

    @Test
    void p5p8KnowsExactlyTheLastFiveBatchesAcrossRestartsAndTheWrap() {
        for (int seed = 0; seed < 50; seed++) {
            var random = new Random(seed);
            states = new ProducerStates(List.of());
            List<BatchView> sent = new ArrayList<>();
            int sequence = Integer.MAX_VALUE - random.nextInt(40);
            for (int count = 0; count < 30; count++) {
                int records = 1 + random.nextInt(4);
                sent.add(batch(0, sequence, records));
                append(sent.get(count), 0);
                sequence = (sequence + records) & Integer.MAX_VALUE;
                if (random.nextInt(4) == 0) {
                    states = new ProducerStates(states.toStored());
                }
                int retried = random.nextInt(sent.size());
                if (count - retried < 5) {
                    assertThat(states.findRetry(sent.get(retried), true)).isEqualTo(Appended.of(sent.get(retried)));
                } else {
                    assertRefused(sent.get(retried), true, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
                }
                assertRefused(
                        batch(0, (sequence + 1) & Integer.MAX_VALUE, 1), true, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
            }
        }
    }

    @Test
    void p6AHigherEpochRestartsAtZeroAndFencesTheOldOne() {
        append(batch(0, 0, 2), 0);
        assertRefused(batch(1, 2, 1), true, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);

        append(batch(1, 0, 2), 0);

        assertRefused(batch(0, 2, 1), true, ErrorCode.INVALID_PRODUCER_EPOCH);
    }

    @Test
    void p6AForgottenProducerGoesOnAtAnySequence() {
        append(batch(0, 0, 1), 1000);
        states.forgetIdleSince(1000);
        assertRefused(batch(0, 9, 1), true, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);

        states.forgetIdleSince(1001);

        assertThat(states.findRetry(batch(0, 9, 1), true)).isNull();
    }

    @Test
    void p7ASecondBatchCannotOvertakeAFirstThatMustBeRetried() {
        assertRefused(batch(0, 3, 1), false, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);

        states.onRefusedForNow(batch(0, 0, 3), 0);

        assertRefused(batch(0, 3, 1), true, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
        append(batch(0, 0, 3), 0);
        append(batch(0, 3, 1), 0);
    }
}
