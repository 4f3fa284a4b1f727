package io.millrace.consumer.fetch.state;

import io.millrace.spi.record.OffsetAndMetadata;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How far one partition has come, at three stages: <i>fetched</i> into memory, <i>delivered</i> to the application,
 * and <i>handled</i>, which means that the application had the records and came back for more. Guarded by the
 * consumer's lock.
 */
public final class Position {
    public static final long UNKNOWN = -1;
    public static final int NO_EPOCH = -1;

    /** What must be asked of the cluster before fetching can go on. */
    public enum Need {
        NOTHING,
        COMMITTED_OFFSET,
        START_OFFSET,
        END_OFFSET,
        /** The broker called the offset out of range, and did not say on which side. */
        START_TO_COMPARE,
        END_TO_COMPARE,
        /** Only a seek helps: see {@link #gap}. */
        A_DECISION
    }

    /** Why the next record cannot be read, and where reading could go on. */
    public record Gap(Cause cause, long resumeOffset) {
        public enum Cause {
            NO_COMMIT,
            OUT_OF_RANGE,
            TRUNCATED
        }
    }

    /** @param epoch the leader epoch of the record before the offset */
    public record Place(long offset, int epoch) {
        static final Place NOWHERE = new Place(UNKNOWN, NO_EPOCH);

        public static Place of(OffsetAndMetadata offset) {
            return new Place(offset.offset(), offset.leaderEpoch().orElse(NO_EPOCH));
        }

        @Nullable
        OffsetAndMetadata toCommit() {
            return offset == UNKNOWN ? null : new OffsetAndMetadata(offset, Optional.of(epoch), "");
        }
    }

    private Place fetched = Place.NOWHERE;
    private Place delivered = Place.NOWHERE;
    private Place handled = Place.NOWHERE;
    private @Nullable OffsetAndMetadata committedByHand;
    private Need need = Need.COMMITTED_OFFSET;
    private @Nullable Gap gap;
    private boolean followsStart;
    private long endOffset = UNKNOWN;
    private int version;

    /** Changes whenever what was fetched or asked so far stops being of use. */
    public int version() {
        return version;
    }

    public Need need() {
        return need;
    }

    public Place fetched() {
        return fetched;
    }

    /** Whether the answer to a fetch from this place, at this version, is still wanted. */
    public boolean isFetching(Place from, int atVersion) {
        return need == Need.NOTHING && version == atVersion && fetched.equals(from);
    }

    /** Of the next record to deliver, or {@link #UNKNOWN}. */
    public long offset() {
        return delivered.offset();
    }

    public boolean isDrained() {
        return delivered.offset() >= fetched.offset();
    }

    /** Null until all that lies before the gap has been delivered. */
    public @Nullable Gap gap() {
        return isDrained() ? gap : null;
    }

    public OptionalLong lag() {
        boolean isKnown = endOffset != UNKNOWN && offset() != UNKNOWN;
        return isKnown ? OptionalLong.of(Math.max(0, endOffset - offset())) : OptionalLong.empty();
    }

    public @Nullable OffsetAndMetadata delivered() {
        return delivered.toCommit();
    }

    /** What may be committed automatically. A commit by hand stands until more is handled. */
    public @Nullable OffsetAndMetadata handled() {
        return committedByHand != null ? committedByHand : handled.toCommit();
    }

    /**
     * A step forward within what was fetched keeps it, so that skipping bad records is cheap. A place with an epoch is
     * always fetched anew, since only the leader can check it.
     */
    public void seek(Place place) {
        boolean isBuffered = offset() != UNKNOWN && place.offset() > offset() && place.offset() <= fetched.offset();
        delivered = place;
        if (handled.offset() == UNKNOWN) {
            handled = place;
        } else if (place.offset() < handled.offset()) {
            handled = place;
            committedByHand = null;
        }
        followsStart = false;
        if (!isBuffered || place.epoch() != NO_EPOCH) {
            refetch();
        }
    }

    /** Forgets the offsets, and with them the leader epoch. */
    public void reset(Need startOrEnd) {
        delivered = Place.NOWHERE;
        handled = Place.NOWHERE;
        committedByHand = null;
        refetch();
        need = startOrEnd;
    }

    /** Drops what was fetched and not delivered. */
    public void refetch() {
        version++;
        fetched = delivered;
        need = Need.NOTHING;
        gap = null;
    }

    /** Takes the offset that {@link #need} asked the leader for. */
    public void onOffsetFound(long found) {
        switch (need) {
            case START_OFFSET, END_OFFSET -> {
                boolean isStart = need == Need.START_OFFSET;
                seek(new Place(found, NO_EPOCH));
                followsStart = isStart;
            }
            case START_TO_COMPARE -> {
                need = Need.END_TO_COMPARE;
                if (fetched.offset() < found) {
                    stopAt(new Gap(Gap.Cause.OUT_OF_RANGE, found));
                }
            }
            case END_TO_COMPARE -> {
                if (fetched.offset() > found) {
                    stopAt(new Gap(Gap.Cause.OUT_OF_RANGE, found));
                } else {
                    // The offset exists by now. If the epoch was what the broker minded, it must go.
                    fetched = new Place(fetched.offset(), NO_EPOCH);
                    need = Need.NOTHING;
                }
            }
            default -> throw new IllegalStateException("No offset was asked for, but " + need + ".");
        }
    }

    public void onFetched(Place next) {
        if (next.offset() > fetched.offset()) {
            fetched = next;
            followsStart = false;
        }
    }

    /** From a fetch that succeeded, so the position was in the log, and what is deleted from it on is lost. */
    public void onEndOffset(long offset) {
        endOffset = offset;
        followsStart = false;
    }

    public void onOutOfRange() {
        if (followsStart) {
            reset(Need.START_OFFSET); // It moved before the first fetch. No particular record was asked for.
        } else {
            need = Need.START_TO_COMPARE;
        }
    }

    public void stopAt(Gap found) {
        gap = found;
        need = Need.A_DECISION;
    }

    public void onDelivered(Place next) {
        if (next.offset() > delivered.offset()) {
            delivered = next;
        }
    }

    public void onHandled() {
        if (handled.offset() != delivered.offset()) {
            handled = delivered;
            committedByHand = null;
        }
    }

    /** The application vouches for what it commits, so that counts as handled. */
    public void onCommitByHand(OffsetAndMetadata committed) {
        committedByHand = committed;
        if (committed.offset() > handled.offset() && committed.offset() <= offset()) {
            handled = Place.of(committed);
        }
    }

    /** Takes back what was delivered and not handled, and returns whether there was any. */
    public boolean rewind() {
        boolean isAhead = handled.offset() < offset();
        if (isAhead) {
            seek(handled);
        }
        return isAhead;
    }
}
