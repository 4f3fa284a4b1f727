package io.millrace.broker.cleanup.compaction;

import java.util.Arrays;

/** The best entry so far for each of as many whole keys as fit in a budget. For one thread. */
final class KeyTable {
    /** The key is new, and now in the table. */
    static final long ADDED = -1;
    /** The key is new, and does not fit. Nor will any other until the table is cleared. */
    static final long FULL = -2;

    private static final int FIRST_SLOTS = 1 << 8;

    private final int budgetBytes;
    private byte[] entries = new byte[0];
    // Half of a key's hash, and one more than the place of its entry; zero if free.
    private long[] slots = new long[FIRST_SLOTS];
    private int usedBytes;
    private int count;
    private boolean full;

    KeyTable(int budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    /** Entries of one key must come in the order of the log. Returns the ordinal of the one that lost, if any. */
    long offer(byte[] bytes, int at, int hash) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long taken; (taken = slots[slot]) != 0; slot = (slot + 1) & mask) {
            int known = (int) taken - 1;
            if ((int) (taken >>> 32) == hash && Entries.haveSameKey(entries, known, bytes, at)) {
                return contest(known, bytes, at);
            }
        }
        int size = Entries.size(bytes, at);
        full |= count > 0 && size > budgetBytes - usedBytes;
        if (full) {
            return FULL;
        }
        if (size > entries.length - usedBytes) {
            entries = Arrays.copyOf(entries, Math.max(usedBytes + size, Math.min(budgetBytes, 4 * entries.length)));
        }
        System.arraycopy(bytes, at, entries, usedBytes, size);
        slots[slot] = (long) hash << 32 | (usedBytes + 1);
        usedBytes += size;
        if (++count > slots.length / 2) {
            doubleSlots();
        }
        return ADDED;
    }

    private long contest(int known, byte[] bytes, int at) {
        if (Entries.rank(bytes, at) < Entries.rank(entries, known)) {
            return Entries.ordinal(bytes, at);
        }
        long loser = Entries.ordinal(entries, known);
        System.arraycopy(bytes, at, entries, known, Entries.HEADER_BYTES);
        return loser;
    }

    private void doubleSlots() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long taken : old) {
            if (taken != 0) {
                int slot = (int) (taken >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = taken;
            }
        }
    }

    void clear() {
        Arrays.fill(slots, 0);
        usedBytes = 0;
        count = 0;
        full = false;
    }
}
