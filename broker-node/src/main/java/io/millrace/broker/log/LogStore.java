package io.millrace.broker.log;

import io.millrace.broker.journal.Journal;
import io.millrace.broker.log.segment.SegmentStorage;
import io.millrace.broker.log.segment.WriteBehind;
import io.millrace.broker.runtime.DiskHealth;
import io.millrace.broker.runtime.Gate;
import io.millrace.broker.runtime.Machine;
import io.millrace.broker.runtime.Outage;
import io.millrace.broker.runtime.Worker;
import io.millrace.spi.disk.Disk;
import io.netty.buffer.ByteBufAllocator;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All the logs of a node, with the journal that they share. This object's lock guards the table of logs. */
public final class LogStore implements Closeable {
    private final Disk disk;
    private final Outage outage;
    private final StoragePaths paths;
    private final DiskHealth health;
    private final Gate room = new Gate(this::hasRoom);
    private final Worker writeWorker;
    private final Worker checkpointWorker;
    private final WriteBehind writeBehind;
    private final SegmentStorage storage;
    private final FreeSpace freeSpace;
    private final Journal journal;
    private final Sweeper sweeper;
    private final Checkpointer checkpointer;
    private final Upkeep upkeep;
    private final Map<UUID, Map<Integer, Log>> byTopic = new LinkedHashMap<>();

    /** Recovers the logs in a folder that the caller has locked. */
    public LogStore(Machine machine, Path folder, StorageSettings settings, ByteBufAllocator allocator)
            throws IOException {
        disk = machine.disk();
        long volumeBytes = disk.space(folder).totalBytes();
        outage = machine.outage();
        paths = new StoragePaths(folder);
        health = new DiskHealth(folder, outage);
        writeWorker = machine.workers().create("segment-writer");
        checkpointWorker = machine.workers().create("checkpoint");
        writeBehind = new WriteBehind(settings.writeBehindBytes(), writeWorker, health, room::recheck);
        storage = new SegmentStorage(disk, allocator, writeBehind, settings.maxOpenFiles());
        freeSpace = new FreeSpace(machine, folder, volumeBytes, writeWorker, health);
        Journal opened = null;
        try {
            Recovery.Result recovered = new Recovery(disk, paths, storage, writeBehind).run();
            opened = new Journal(
                    machine,
                    paths.journal(),
                    settings.journal(volumeBytes),
                    health,
                    recovered.nextSequence(),
                    this::afterCommit);
            journal = opened;
            sweeper = new Sweeper(disk, journal, checkpointWorker, health, this::checkpointSoon);
            recovered.logs().forEach(this::add);
            checkpointer = new Checkpointer(disk, paths, journal, this::all, sweeper);
            // It points at the new journal file, and takes back a clean stop before the first new write.
            checkpointer.checkpoint(false);
        } catch (IOException | RuntimeException e) {
            closeWorkers();
            storage.close();
            if (opened != null) {
                opened.close();
            }
            throw e;
        }
        upkeep = new Upkeep(
                settings, machine.clock(), journal, this::all, checkpointer, checkpointWorker, health, room::recheck);
    }

    /** The log with this id, which is created if there is none. That touches no file. */
    public synchronized Log open(LogId id) {
        Log log = byTopic.getOrDefault(id.topicId(), Map.of()).get(id.partition());
        if (log == null) {
            log = add(LogState.empty(id, paths.partitions(), storage));
            log.create();
        }
        return log;
    }

    private synchronized Log add(LogState state) {
        var log = new Log(state, journal, sweeper, outage);
        byTopic.computeIfAbsent(state.id().topicId(), topic -> new LinkedHashMap<>())
                .put(state.id().partition(), log);
        return log;
    }

    /** Deletes the logs of a topic, to which nobody appends any more. Done when their files are gone. */
    public synchronized CompletableFuture<Void> delete(UUID topicId) {
        Map<Integer, Log> logs = byTopic.remove(topicId);
        return logs == null
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.allOf(
                        logs.values().stream().map(Log::delete).toArray(CompletableFuture<?>[]::new));
    }

    public synchronized List<Log> all() {
        return byTopic.values().stream().flatMap(logs -> logs.values().stream()).toList();
    }

    /** Makes all appends so far durable, with one sync. Call it after a round of them, holding no lock. */
    public void commit() {
        journal.commit();
    }

    private void checkpointSoon() {
        upkeep.checkpointSoon();
    }

    private void afterCommit() {
        upkeep.onCommit();
        freeSpace.onCommit(journal.committed().writtenBytes());
        room.recheck();
    }

    /** Closed while producers must wait for the disk to catch up. */
    public Gate room() {
        return room;
    }

    private boolean hasRoom() {
        // In trouble there is nothing to wait for: requests come in to be refused.
        return (journal.hasRoom() && writeBehind.hasRoom()) || trouble() != null;
    }

    public Path folder() {
        return paths.root();
    }

    public Disk.Space space() throws IOException {
        return disk.space(folder());
    }

    /** Why appends must be refused, or null while all is well. */
    public @Nullable String trouble() {
        return health.trouble();
    }

    /** Stops cleanly if the disk allows; if not, the next start replays the journal. Nobody may use a log any more. */
    @Override
    public void close() throws IOException {
        closeWorkers();
        try (storage) {
            journal.close();
            if (!outage.isDeclared()) {
                checkpointer.checkpoint(true);
            }
        }
    }

    private void closeWorkers() {
        checkpointWorker.close();
        writeWorker.close();
    }
}
