package io.millrace.plugin.metadata.local;

import io.millrace.spi.metadata.Condition;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The store's contents, in memory. Guarded by the store's lock. */
final class Table {
    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private long revision;
    private long maxSnapshotBytes;

    long revision() {
        return revision;
    }

    /** An upper bound on what the entries take in a file. */
    long maxSnapshotBytes() {
        return maxSnapshotBytes;
    }

    long revisionOf(String key) {
        Entry entry = entries.get(key);
        return entry == null ? Condition.ABSENT : entry.revision();
    }

    void apply(Commit commit) {
        revision = commit.revision();
        for (Write write : commit.writes()) {
            ByteBuffer value = write.value();
            Entry added = value == null ? null : new Entry(write.key(), value, revision);
            Entry removed = added == null ? entries.remove(write.key()) : entries.put(write.key(), added);
            maxSnapshotBytes += maxBytesOf(added) - maxBytesOf(removed);
        }
    }

    Snapshot read(String prefix) {
        return new Snapshot(
                revision,
                List.copyOf(entries.subMap(prefix, prefix + Character.MAX_VALUE).values()));
    }

    /** The shortest history that leads to these contents, with the same revisions. */
    List<Commit> asCommits() {
        SortedMap<Long, List<Write>> writes = new TreeMap<>();
        // The latest commit may have only deleted, and its revision must not be given out again.
        writes.put(revision, new ArrayList<>());
        for (Entry entry : entries.values()) {
            writes.computeIfAbsent(entry.revision(), first -> new ArrayList<>())
                    .add(Write.put(entry.key(), entry.value()));
        }
        return writes.entrySet().stream()
                .map(commit -> new Commit(commit.getKey(), commit.getValue()))
                .toList();
    }

    private static int maxBytesOf(@Nullable Entry entry) {
        return entry == null ? 0 : FileFormat.COMMIT_OVERHEAD_BYTES + FileFormat.sizeOf(entry.key(), entry.value());
    }
}
