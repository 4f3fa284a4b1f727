package io.millrace.broker.log.state;

import io.millrace.broker.stored.Checkpoint.StoredSighting;
import java.util.ArrayList;
import java.util.List;

/**
 * How far a log is compacted, and when compaction first saw the tombstones that remain. Keeping those times here spares
 * batches a rewrite, and lets a changed {@code delete.retention.ms} apply to all. Immutable.
 *
 * @param compactedOffset below it, no two records had the same key
 * @param sightings in ascending order of offset
 */
public record CompactionProgress(long compactedOffset, List<Sighting> sightings) {
    private static final int MAX_SIGHTINGS = 256;

    /** Tombstones between the previous sighting's offset and this one's were first seen at this time. */
    public record Sighting(long belowOffset, long firstSeenMillis) {}

    public static CompactionProgress of(long compactedOffset, List<StoredSighting> stored) {
        List<Sighting> sightings = new ArrayList<>();
        stored.forEach(sighting -> sightings.add(new Sighting(sighting.belowOffset(), sighting.firstSeenMillis())));
        return new CompactionProgress(compactedOffset, List.copyOf(sightings));
    }

    /** The tombstones below the result were first seen at this time or earlier. It is at most the limit. */
    public long tombstonesSeenBy(long timeMillis, long limit) {
        long offset = 0;
        for (Sighting sighting : sightings) {
            if (sighting.firstSeenMillis() > timeMillis || sighting.belowOffset() > limit) {
                break;
            }
            offset = sighting.belowOffset();
        }
        return offset;
    }

    /** After a compaction up to an offset, which dropped the tombstones below another. */
    public CompactionProgress after(long endOffset, long droppedBelow, boolean sawNewTombstones, long nowMillis) {
        List<Sighting> remaining = new ArrayList<>(sightings);
        remaining.removeIf(sighting -> sighting.belowOffset() <= droppedBelow);
        if (sawNewTombstones) {
            remaining.add(new Sighting(endOffset, nowMillis));
        }
        if (remaining.size() > MAX_SIGHTINGS) {
            remaining.remove(closestToItsSuccessor(remaining)); // Its tombstones stay a little longer.
        }
        return new CompactionProgress(Math.max(compactedOffset, endOffset), List.copyOf(remaining));
    }

    private static int closestToItsSuccessor(List<Sighting> sightings) {
        int closest = 0;
        long closestMillis = Long.MAX_VALUE;
        // Measured from the one before, since a sighting may already stand for all since then.
        for (int index = 1; index < sightings.size() - 1; index++) {
            long spanMillis = sightings.get(index + 1).firstSeenMillis()
                    - sightings.get(index - 1).firstSeenMillis();
            if (spanMillis < closestMillis) {
                closest = index;
                closestMillis = spanMillis;
            }
        }
        return closest;
    }

    public List<StoredSighting> toStored() {
        List<StoredSighting> stored = new ArrayList<>();
        for (Sighting sighting : sightings) {
            stored.add(new StoredSighting()
                    .belowOffset(sighting.belowOffset())
                    .firstSeenMillis(sighting.firstSeenMillis()));
        }
        return stored;
    }
}
