package io.millrace.broker.group;

import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.coordinator.Coordinator;
import io.millrace.broker.coordinator.Host;
import io.millrace.broker.coordinator.Operation;
import io.millrace.broker.group.state.GroupRecord;
import io.millrace.broker.group.state.GroupSettings;
import io.millrace.broker.group.state.Groups;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's share of the groups. Thread-safe. */
public final class GroupCoordinator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GroupCoordinator.class);

    private final Host host;
    private final long maxMemoryBytes;
    private final AtomicBoolean hasWarned = new AtomicBoolean();
    private final Coordinator<Groups, GroupRecord> shards;

    public GroupCoordinator(GroupSettings settings, Host host) {
        this.host = host;
        this.maxMemoryBytes = settings.maxMemoryBytes();
        this.shards = new Coordinator<>(
                "group",
                InternalTopics.GROUPS,
                new GroupRecordFormat(),
                () -> new Groups(
                        settings,
                        host.view(),
                        host.changes()::version,
                        this::usedBytes,
                        host.machine().random()),
                host);
    }

    /** Most refusals carry no text, so the log says why. It does so again only if the memory has been half free. */
    private long usedBytes() {
        long bytes = shards.stateBytes();
        if (bytes < maxMemoryBytes / 2) {
            hasWarned.set(false);
        } else if (bytes >= maxMemoryBytes && !hasWarned.getAndSet(true)) {
            LOG.warn(
                    "Groups take their limit of {} bytes, so new groups and members are refused. Delete groups, or raise group.max-memory and the heap.",
                    maxMemoryBytes);
        }
        return bytes;
    }

    /** See {@link Coordinator#start}. */
    public CompletableFuture<Void> start() {
        return CompletableFuture.allOf(shards.start(), host.changes().subscribe(this::onChanges));
    }

    private void onChanges(boolean includeDeletion) {
        if (includeDeletion) {
            // A shard that misses this because it is loading looks for deleted topics anyway.
            var unused = shards.runOnEach(Runnable::run, Operation.answering((groups, step) -> {
                groups.onTopicsDeleted(step);
                return true;
            }));
        }
    }

    public Coordinator<Groups, GroupRecord> shards() {
        return shards;
    }

    @Override
    public void close() {
        shards.close();
    }
}
