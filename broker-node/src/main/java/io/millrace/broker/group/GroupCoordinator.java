package io.millrace.broker.group;

import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.coordinator.Coordinator;
import io.millrace.broker.coordinator.Host;
import io.millrace.broker.coordinator.Operation;
import io.millrace.broker.group.state.GroupRecord;
import io.millrace.broker.group.state.GroupSettings;
import io.millrace.broker.group.state.Groups;
import java.util.concurrent.CompletableFuture;

/** This node's share of the groups. Thread-safe. */
public final class GroupCoordinator implements AutoCloseable {
    private final Host host;
    private final Coordinator<Groups, GroupRecord> shards;

    public GroupCoordinator(GroupSettings settings, Host host) {
        this.host = host;
        this.shards = new Coordinator<>(
                "group",
                InternalTopics.GROUPS,
                new GroupRecordFormat(),
                () -> new Groups(
                        settings,
                        host.view(),
                        host.changes()::version,
                        host.machine().random()),
                host);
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
