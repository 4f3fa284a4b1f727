package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.coordinator.StateMachine;
import io.millrace.broker.coordinator.Step;
import io.millrace.protocol.ErrorCode;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/** All the groups of one shard, with a part for each kind of request. */
public final class Groups implements StateMachine<GroupRecord> {
    private final GroupTable table;
    private final Membership membership;
    private final Offsets offsets;
    private final OffsetExpiry expiry;
    private final GroupDescriptions descriptions;

    /**
     * @param topicsVersion changes after the view's topics have
     * @param nodeBytes the sum of {@link #sizeInBytes} over the node's shards
     * @param random for the ids of members
     */
    public Groups(
            GroupSettings settings,
            ClusterView view,
            LongSupplier topicsVersion,
            LongSupplier nodeBytes,
            RandomGenerator random) {
        var topics = new SubscribedTopics(view, topicsVersion);
        table = new GroupTable(settings, new GroupMemory(settings.maxMemoryBytes(), nodeBytes));
        membership = new Membership(table, settings, topics, new ConsumerBytes(view), new MemberIds(random));
        offsets = new Offsets(table, settings, view, topics);
        expiry = new OffsetExpiry(settings, view, topics);
        descriptions = new GroupDescriptions(table, view);
    }

    public Membership membership() {
        return membership;
    }

    public Offsets offsets() {
        return offsets;
    }

    public GroupDescriptions descriptions() {
        return descriptions;
    }

    /** Deletes a group that has no members, with its commits. */
    public void delete(String groupId, Step<GroupRecord> step) {
        Group group = table.require(groupId);
        if (!group.members().isEmpty()) {
            throw refusal(ErrorCode.NON_EMPTY_GROUP, "Group %s has members. Stop them first.", quote(groupId));
        }
        group.delete(step);
    }

    /** Their commits are out of sight already, and are now deleted too. */
    public void onTopicsDeleted(Step<GroupRecord> step) {
        table.all().forEach(group -> table.reviewOffsetsSoon(group, step.nowMillis()));
    }

    @Override
    public GroupRecord replay(GroupRecord record, long nowMillis) {
        return table.replay(record, nowMillis);
    }

    @Override
    public long sizeInBytes() {
        return table.memory().bytes();
    }

    @Override
    public long nextDeadline() {
        return table.nextReviewMillis();
    }

    @Override
    public void onDeadline(Step<GroupRecord> step) {
        Group group = table.nextToReview();
        long membersDueMillis = membership.review(group, step);
        if (group.offsetsDueMillis() <= step.nowMillis()) {
            group.setOffsetsDue(expiry.review(group, step));
        }
        table.onReviewed(group, Math.min(membersDueMillis, group.offsetsDueMillis()));
    }
}
