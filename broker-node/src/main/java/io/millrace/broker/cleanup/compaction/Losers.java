package io.millrace.broker.cleanup.compaction;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The ordinals of the records that go: added in any order, then asked for in ascending order. One window of them is in
 * memory, at a bit a record, and the others wait in spill files. For one thread.
 */
final class Losers {
    static final long NONE = Long.MAX_VALUE;

    private final SpillFolder folder;
    private final int windowRecords;
    private final Map<Long, SpillFile> laterWindows = new HashMap<>();
    private final byte[] entry = new byte[Entries.HEADER_BYTES];
    private final BitSet window = new BitSet();
    private long windowStart;
    private long lastFound = -1;

    Losers(SpillFolder folder, int windowRecords) {
        this.folder = folder;
        this.windowRecords = windowRecords;
    }

    void add(long ordinal) throws IOException {
        if (ordinal < windowRecords) {
            window.set((int) ordinal);
            return;
        }
        long start = startOfWindow(ordinal);
        SpillFile file = laterWindows.get(start);
        if (file == null) {
            file = folder.create();
            laterWindows.put(start, file);
        }
        Entries.writeHeader(entry, 0, 0, 0, ordinal);
        file.add(entry, 0);
    }

    /** The first loser from this ordinal on, or {@link #NONE}. It must be asked for each loser in turn. */
    long next(long from) throws IOException {
        if (from <= lastFound) {
            return lastFound;
        }
        for (long at = from; at < windowStart + windowRecords || !laterWindows.isEmpty(); ) {
            moveTo(startOfWindow(at));
            int found = window.nextSetBit((int) (at - windowStart));
            if (found >= 0) {
                lastFound = windowStart + found;
                return lastFound;
            }
            at = windowStart + windowRecords;
        }
        lastFound = NONE;
        return NONE;
    }

    private long startOfWindow(long ordinal) {
        return ordinal - ordinal % windowRecords;
    }

    private void moveTo(long start) throws IOException {
        if (start == windowStart) {
            return;
        }
        window.clear();
        windowStart = start;
        SpillFile file = laterWindows.remove(start);
        if (file != null) {
            file.drain((bytes, at) -> window.set((int) (Entries.ordinal(bytes, at) - start)));
        }
    }
}
