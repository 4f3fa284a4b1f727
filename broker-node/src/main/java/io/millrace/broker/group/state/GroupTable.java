package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.coordinator.Deadlines;
import io.millrace.broker.stored.OffsetValue;
import io.millrace.protocol.ErrorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a shard, each with one timer. A record makes its group due, and the review that follows works out the
 * next deadline from the group's state. So a heartbeat moves no timer, and no timer is lost with a record that is undone.
 */
final class GroupTable {
    /** The id is in the key of each of the group's records. */
    private static final int MAX_ID_LENGTH = 1000;

    /** So that a run of changes costs one pass over the group's offsets. */
    private static final long OFFSET_REVIEW_DELAY_MILLIS = 1000;

    private final GroupSettings settings;
    private final GroupMemory memory;
    private final Map<String, Group> groups = new HashMap<>();
    private final Deadlines<Group> reviews = new Deadlines<>();

    GroupTable(GroupSettings settings, GroupMemory memory) {
        this.settings = settings;
        this.memory = memory;
    }

    GroupMemory memory() {
        return memory;
    }

    GroupRecord replay(GroupRecord record, long nowMillis) {
        GroupRecord undo = apply(record, nowMillis);
        memory.onReplaced(undo, record);
        return undo;
    }

    private Group create(String id) {
        memory.countGroup(id, 1);
        return new Group(id);
    }

    private GroupRecord apply(GroupRecord record, long nowMillis) {
        String id = record.groupId();
        Group group = groups.computeIfAbsent(id, this::create);
        if (record instanceof GroupRecord.OfOffset offset) {
            OffsetValue next = offset.value();
            OffsetValue old = group.applyOffset(offset.partition(), next);
            if (old == null || next == null || old.retentionMillis() != next.retentionMillis()) {
                reviewOffsetsSoon(group, nowMillis);
            }
            return new GroupRecord.OfOffset(id, offset.partition(), old);
        }
        reviewBy(group, nowMillis);
        if (record instanceof GroupRecord.OfHolding holding) {
            return new GroupRecord.OfHolding(
                    id, holding.memberId(), group.applyHolding(holding.memberId(), holding.value()));
        }
        reviewOffsetsSoon(group, nowMillis);
        if (record instanceof GroupRecord.OfMember member) {
            return new GroupRecord.OfMember(
                    id, member.memberId(), group.applyMember(member.memberId(), member.value(), settings, nowMillis));
        }
        return new GroupRecord.OfHeader(id, group.applyHeader(((GroupRecord.OfHeader) record).value(), nowMillis));
    }

    /** Null unless something of the group is stored. */
    @Nullable
    Group find(String id) {
        Group group = groups.get(id);
        return group != null && group.exists() ? group : null;
    }

    /** The group of a member that says it has one. */
    Group requireForMember(String id) {
        Group group = groups.get(id);
        if (group == null) {
            throw GroupErrors.unknownMember();
        }
        return group;
    }

    Group require(String id) {
        Group group = find(id);
        if (group == null) {
            throw GroupErrors.notFound(id);
        }
        return group;
    }

    /** The group, or a blank one that is forgotten again unless something is written for it. */
    Group open(String id, long nowMillis) {
        Group group = groups.get(id);
        if (group == null) {
            if (id.length() > MAX_ID_LENGTH) {
                throw refusal(ErrorCode.INVALID_GROUP_ID, "A group's id has at most %d characters.", MAX_ID_LENGTH);
            }
            group = create(id);
            groups.put(id, group);
            reviewBy(group, nowMillis);
        }
        return group;
    }

    /** As {@link #open}. Offsets may be committed under the empty id, as old clients do, but it has no members. */
    Group openToJoin(String id, long nowMillis) {
        if (id.isEmpty()) {
            throw refusal(ErrorCode.INVALID_GROUP_ID, "The group's id is empty. Set group.id.");
        }
        return open(id, nowMillis);
    }

    Stream<Group> all() {
        return groups.values().stream().filter(Group::exists);
    }

    void reviewBy(Group group, long atMillis) {
        reviews.setNoLaterThan(group, atMillis);
    }

    void reviewOffsetsSoon(Group group, long nowMillis) {
        group.setOffsetsDue(Math.min(group.offsetsDueMillis(), nowMillis + OFFSET_REVIEW_DELAY_MILLIS));
        reviewBy(group, group.offsetsDueMillis());
    }

    long nextReviewMillis() {
        return reviews.next();
    }

    Group nextToReview() {
        return reviews.nextKey();
    }

    void onReviewed(Group group, long nextMillis) {
        reviews.set(group, nextMillis);
        memory.countInvitations(group.joinWindow().takeChangeInInvitations());
        if (nextMillis == Deadlines.NEVER && !group.exists()) {
            groups.remove(group.id());
            memory.countGroup(group.id(), -1);
        }
    }
}
