package io.millrace.producer;

import io.millrace.protocol.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A partition that checks sequences as brokers do. One that does not know the producer takes any number. */
final class PartitionModel {
    private static final int REMEMBERED = 5;

    record Answer(ErrorCode error, int baseOffset) {}

    private record Written(int sequence, int records, int baseOffset) {}

    final List<String> log = new ArrayList<>();
    private final Deque<Written> recent = new ArrayDeque<>();
    private Stamp expected = Stamp.NONE;

    /** As Kafka does, it keeps only the last batch. */
    void restart() {
        while (recent.size() > 1) {
            recent.remove();
        }
    }

    Answer append(Stamp stamp, List<String> values) {
        if (!stamp.isNone() && stamp.producerId() == expected.producerId()) {
            if (stamp.epoch() < expected.epoch()) {
                return new Answer(ErrorCode.INVALID_PRODUCER_EPOCH, -1);
            }
            boolean sameEpoch = stamp.epoch() == expected.epoch();
            for (Written earlier : recent) {
                if (sameEpoch && earlier.sequence() == stamp.sequence() && earlier.records() == values.size()) {
                    return new Answer(ErrorCode.NONE, earlier.baseOffset());
                }
            }
            if (stamp.sequence() != (sameEpoch ? expected.sequence() : 0)) {
                return new Answer(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER, -1);
            }
            if (!sameEpoch) {
                recent.clear();
            }
        }
        if (recent.size() == REMEMBERED) {
            recent.remove();
        }
        recent.add(new Written(stamp.sequence(), values.size(), log.size()));
        expected = stamp.after(values.size());
        log.addAll(values);
        return new Answer(ErrorCode.NONE, log.size() - values.size());
    }
}
