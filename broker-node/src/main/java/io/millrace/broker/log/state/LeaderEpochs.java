package io.millrace.broker.log.state;

import io.millrace.broker.stored.Checkpoint.StoredEpoch;
import java.util.ArrayList;
import java.util.List;

/** The offset at which each leader epoch began. Guarded by the log's lock. */
public final class LeaderEpochs {
    public static final int NONE = -1;

    private record Start(int epoch, long offset) {}

    // Epochs and offsets both ascend strictly.
    private final List<Start> starts = new ArrayList<>(1);

    public LeaderEpochs(List<StoredEpoch> stored) {
        stored.forEach(start -> starts.add(new Start(start.epoch(), start.startOffset())));
    }

    public int latest() {
        return starts.isEmpty() ? NONE : starts.get(starts.size() - 1).epoch();
    }

    /** Begins an epoch above the latest. One that wrote nothing is forgotten. */
    public void begin(int epoch, long offset) {
        if (!starts.isEmpty() && starts.get(starts.size() - 1).offset() == offset) {
            starts.remove(starts.size() - 1);
        }
        starts.add(new Start(epoch, offset));
    }

    /** The epoch in which an offset was written, or will be. */
    public int epochOf(long offset) {
        for (int index = starts.size() - 1; index >= 0; index--) {
            if (starts.get(index).offset() <= offset) {
                return starts.get(index).epoch();
            }
        }
        return NONE;
    }

    /** The highest known epoch not above this one, and where the next began. */
    public EpochEnd endOf(int epoch, long logEndOffset) {
        if (epoch < 0 || epoch > latest()) {
            return EpochEnd.UNKNOWN;
        }
        long end = logEndOffset;
        for (int index = starts.size() - 1; index >= 0; index--) {
            Start start = starts.get(index);
            if (start.epoch() <= epoch) {
                return new EpochEnd(start.epoch(), end);
            }
            end = start.offset();
        }
        return new EpochEnd(epoch, end);
    }

    /** Forgets what lies before a new start of the log. */
    public void trimBefore(long offset) {
        int epoch = epochOf(offset);
        if (epoch != NONE) {
            starts.removeIf(start -> start.offset() <= offset);
            starts.add(0, new Start(epoch, offset));
        }
    }

    public List<StoredEpoch> toStored() {
        List<StoredEpoch> stored = new ArrayList<>(starts.size());
        for (Start start : starts) {
            stored.add(new StoredEpoch().epoch(start.epoch()).startOffset(start.offset()));
        }
        return stored;
    }
}
