package io.millrace.testkit;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A file: what the page cache shows, what the device holds, and the changes between. Guarded by the disk's lock. */
final class FileInode implements Inode {
    private record Change(long sizeAfter, int firstSector, List<byte[]> sectors) {
        static Change ofSize(long size) {
            return new Change(size, 0, List.of());
        }
    }

    private final Sectors durable = new Sectors();
    private final List<Change> unsynced = new ArrayList<>();
    private Sectors cached = new Sectors();

    @Override
    public long usedBytes() {
        return cached.size();
    }

    void read(ByteBuffer into, long position) {
        cached.read(into, position);
    }

    void write(ByteBuffer from, int length, long position) {
        if (length > 0) {
            List<byte[]> touched = cached.write(from, length, position);
            unsynced.add(new Change(cached.size(), Sectors.indexOf(position), touched));
        }
    }

    void truncate(long size) {
        if (size < cached.size()) {
            cached.resize(size);
            unsynced.add(Change.ofSize(size));
        }
    }

    @Override
    public void sync() {
        for (Change change : unsynced) {
            durable.resize(change.sizeAfter());
            persistSectors(change, () -> true);
        }
        unsynced.clear();
    }

    /** Marks the written pages clean without storing them. The size is metadata, and stays due. */
    void dropDirtyData() {
        unsynced.replaceAll(change -> Change.ofSize(change.sizeAfter()));
    }

    /** Sizes reach the device in order, up to some point; sectors reach it in any order. */
    @Override
    public void losePower(Survival survival) {
        if (!unsynced.isEmpty()) {
            long sizesKept = survival.drawBetween(0, unsynced.size());
            double chance = survival.drawChance();
            for (int i = 0; i < unsynced.size(); i++) {
                Change change = unsynced.get(i);
                if (i == sizesKept - 1 && change.sizeAfter() > durable.size()) {
                    durable.resize(survival.drawBetween(durable.size(), change.sizeAfter()));
                } else if (i < sizesKept) {
                    durable.resize(change.sizeAfter());
                }
                persistSectors(change, () -> survival.random().nextDouble() < chance);
            }
            unsynced.clear();
        }
        cached = durable.copy();
    }

    private void persistSectors(Change change, BooleanSupplier survives) {
        for (int i = 0; i < change.sectors().size(); i++) {
            if (survives.getAsBoolean()) {
                durable.put(change.firstSector() + i, change.sectors().get(i));
            }
        }
    }
}
