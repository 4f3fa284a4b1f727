package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.coordinator.Deadlines;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.OffsetValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Deletes commits whose topic is gone, commits that nobody has used for the retention time, and then the group itself.
 * A commit is in use while a member subscribes to its topic, and its time counts from the group's last change.
 */
final class OffsetExpiry {
    /** How long a group with no members and no commits can still be seen. */
    private static final long EMPTY_GROUP_MILLIS = 600_000;

    /** Bounds the batch, and how long the shard's lock is held. */
    private static final int MAX_DELETIONS_PER_STEP = 5000;

    /** No overflow, however long a retention a client asks for. */
    private static final long MAX_RETENTION_MILLIS = Long.MAX_VALUE / 4;

    private final GroupSettings settings;
    private final ClusterView view;
    private final SubscribedTopics topics;

    OffsetExpiry(GroupSettings settings, ClusterView view, SubscribedTopics topics) {
        this.settings = settings;
        this.view = view;
        this.topics = topics;
    }

    static long retentionOf(OffsetValue commit, GroupSettings settings) {
        long asked = commit.retentionMillis();
        return Math.min(asked >= 0 ? asked : settings.offsetRetentionMillis(), MAX_RETENTION_MILLIS);
    }

    /** Returns when to look again, if the group does not change before then. */
    long review(Group group, Step<GroupRecord> step) {
        long changedMillis = group.header().changedMillis();
        long nextWallMillis = Deadlines.NEVER;
        List<TopicPartition> expired = new ArrayList<>();
        for (Map.Entry<TopicPartition, OffsetValue> entry : group.offsets().entrySet()) {
            OffsetValue commit = entry.getValue();
            long expiresMillis = Math.max(commit.commitMillis(), changedMillis) + retentionOf(commit, settings);
            if (expiresMillis <= step.wallMillis() || isOrphan(entry.getKey())) {
                expired.add(entry.getKey());
            } else {
                nextWallMillis = Math.min(nextWallMillis, expiresMillis);
            }
        }
        if (!expired.isEmpty()) {
            Predicate<UUID> isInUse = topics.inUseBy(group);
            expired.removeIf(partition -> isInUse.test(partition.topicId()) && !isOrphan(partition));
            expired.stream().limit(MAX_DELETIONS_PER_STEP).forEach(partition -> group.removeOffset(partition, step));
            if (expired.size() > MAX_DELETIONS_PER_STEP) {
                return step.nowMillis();
            }
        }
        if (group.offsets().isEmpty() && group.members().isEmpty()) {
            nextWallMillis = changedMillis + Math.min(EMPTY_GROUP_MILLIS, settings.offsetRetentionMillis());
            if (nextWallMillis <= step.wallMillis()) {
                group.delete(step);
                return Deadlines.NEVER;
            }
        }
        return nextWallMillis == Deadlines.NEVER
                ? Deadlines.NEVER
                : step.nowMillis() + (nextWallMillis - step.wallMillis());
    }

    private boolean isOrphan(TopicPartition partition) {
        return view.topic(partition.topicId()) == null;
    }
}
