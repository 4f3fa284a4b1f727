package io.millrace.broker.log.segment;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A sparse index by offset, time and position at once: slot {@code n} is the landmark of the batch that holds byte
 * {@code n * INTERVAL_BYTES}. So its contents follow from the segment alone, and it can be rebuilt at any time.
 *
 * <p>The slots of the <em>warm</em> end of the segment, written recently enough to be in the page cache, are kept in
 * memory under this object's lock. Event loops read only there.
 */
final class SegmentIndex {
    static final int INTERVAL_BYTES = 8 << 10;

    /** Writes all slots below the given one to the file again. */
    interface Rebuild {
        void run(int endSlot) throws IOException;
    }

    private final IndexFile file;
    private final Landmark start;
    private final Rebuild rebuild;

    private List<Landmark> warmSlots = new ArrayList<>();
    private volatile Landmark warmStart;
    private int writtenEndSlot;

    SegmentIndex(IndexFile file, Landmark start, Landmark end, Rebuild rebuild) {
        this.file = file;
        this.start = start;
        this.rebuild = rebuild;
        this.warmStart = end;
        this.writtenEndSlot = slotsBelow(end.position());
    }

    static int slotsBelow(int position) {
        return (int) ((position + (long) INTERVAL_BYTES - 1) / INTERVAL_BYTES);
    }

    Landmark warmStart() {
        return warmStart;
    }

    /** Notes the batch between these two places. */
    void add(Landmark from, Landmark to) {
        for (int slot = slotsBelow(from.position()); slot < slotsBelow(to.position()); slot++) {
            synchronized (this) {
                warmSlots.add(from);
            }
        }
    }

    /** The last known landmark that meets a condition which, once false, stays false; else the segment's start. */
    Landmark last(Predicate<Landmark> condition) throws IOException {
        int coldSlots;
        synchronized (this) {
            if (condition.test(warmStart)) {
                int slot = search(warmSlots.size(), index -> condition.test(warmSlots.get(index)));
                return slot < 0 ? warmStart : warmSlots.get(slot);
            }
            coldSlots = slotsBelow(warmStart.position());
        }
        return stored(Math.max(0, search(coldSlots, slot -> condition.test(stored(slot)))));
    }

    private interface Probe {
        boolean test(int index) throws IOException;
    }

    /** The last index that passes, or -1. */
    private static int search(int count, Probe probe) throws IOException {
        int low = 0;
        int high = count;
        // Most readers are at the end, so the first probe goes there.
        for (int middle = count - 1; low < high; middle = (low + high) >>> 1) {
            if (probe.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    private Landmark stored(int slot) throws IOException {
        @Nullable Landmark landmark = slot == 0 ? start : file.read(slot);
        if (landmark == null) {
            rebuild.run(slotsBelow(warmStart.position()));
            landmark = file.read(slot);
        }
        if (landmark == null) {
            throw new IOException(file.path() + " does not keep what is written to it");
        }
        return landmark;
    }

    /** Writes the new slots to the file, and returns whether there were any. For one thread at a time. */
    boolean write() throws IOException {
        int firstSlot = Math.max(1, writtenEndSlot);
        List<Landmark> unwritten;
        synchronized (this) {
            int skipped = Math.min(warmSlots.size(), firstSlot - slotsBelow(warmStart.position()));
            unwritten = List.copyOf(warmSlots.subList(skipped, warmSlots.size()));
        }
        if (!unwritten.isEmpty()) {
            file.write(firstSlot, unwritten);
            writtenEndSlot = firstSlot + unwritten.size();
        }
        return !unwritten.isEmpty();
    }

    /** Forgets the slots before this place, which have been written. */
    synchronized void coolUpTo(Landmark place) {
        if (place.position() > warmStart.position()) {
            int dropped = slotsBelow(place.position()) - slotsBelow(warmStart.position());
            warmSlots = new ArrayList<>(warmSlots.subList(dropped, warmSlots.size()));
            warmStart = place;
        }
    }
}
