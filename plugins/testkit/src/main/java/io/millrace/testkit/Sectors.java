package io.millrace.testkit;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One version of a file's contents. A sector is never changed in place, so versions share them. Bytes past the size
 * are zero. Guarded by the disk's lock.
 */
final class Sectors {
    static final int SECTOR_BYTES = 512;
    private static final byte[] ZEROS = new byte[SECTOR_BYTES];

    private final List<byte[]> sectors = new ArrayList<>();
    private long size;

    static int indexOf(long position) {
        return Math.toIntExact(position / SECTOR_BYTES);
    }

    long size() {
        return size;
    }

    Sectors copy() {
        var copy = new Sectors();
        copy.sectors.addAll(sectors);
        copy.size = size;
        return copy;
    }

    void resize(long newSize) {
        int count = indexOf(newSize + SECTOR_BYTES - 1);
        while (sectors.size() < count) {
            sectors.add(ZEROS);
        }
        sectors.subList(count, sectors.size()).clear();
        boolean shrinks = newSize < size;
        size = newSize;
        if (shrinks && count > 0) {
            put(count - 1, sectors.get(count - 1));
        }
    }

    /** Replaces as much of a sector as lies within the size. */
    void put(int index, byte[] sector) {
        long bytesWithin = size - (long) index * SECTOR_BYTES;
        if (bytesWithin >= SECTOR_BYTES) {
            sectors.set(index, sector);
        } else if (bytesWithin > 0) {
            byte[] clipped = sector.clone();
            Arrays.fill(clipped, (int) bytesWithin, SECTOR_BYTES, (byte) 0);
            sectors.set(index, clipped);
        }
    }

    /** Writes a positive number of bytes and returns the sectors that they touched. */
    List<byte[]> write(ByteBuffer from, int length, long position) {
        long end = position + length;
        resize(Math.max(size, end));
        for (long at = position; at < end; ) {
            int within = (int) (at % SECTOR_BYTES);
            int count = (int) Math.min(SECTOR_BYTES - within, end - at);
            byte[] sector = sectors.get(indexOf(at)).clone();
            from.get(sector, within, count);
            sectors.set(indexOf(at), sector);
            at += count;
        }
        return List.copyOf(sectors.subList(indexOf(position), indexOf(end - 1) + 1));
    }

    /** Reads until the buffer is full or the file ends. */
    void read(ByteBuffer into, long position) {
        long end = Math.min(size, position + into.remaining());
        for (long at = position; at < end; ) {
            int within = (int) (at % SECTOR_BYTES);
            int count = (int) Math.min(SECTOR_BYTES - within, end - at);
            into.put(sectors.get(indexOf(at)), within, count);
            at += count;
        }
    }
}
