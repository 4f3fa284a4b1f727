package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Deadlines;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.OffsetValue;
import io.millrace.protocol.ApiException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One group, on either protocol. The {@code apply} methods are for replay alone, and each returns the value that it
 * replaced. The protocols change a group by writing records to a step.
 */
final class Group {
    private static final long NO_VERSION = -1;

    private final String id;
    private final NavigableMap<String, Member> members = new TreeMap<>();
    private final Map<String, Member> byInstanceId = new HashMap<>();
    private final Map<String, Holding> holdings = new HashMap<>();

    /** A count, since a compacted log or a classic leader can show a partition with two holders for a while. */
    private final Map<TopicPartition, Integer> holderCounts = new HashMap<>();

    private final Map<TopicPartition, OffsetValue> offsets = new HashMap<>();
    private final JoinWindow joinWindow = new JoinWindow();
    private @Nullable Header header;
    private long phaseBeganMillis;
    private long assignedTopicsVersion = NO_VERSION;
    private long offsetsDueMillis = Deadlines.NEVER;

    Group(String id) {
        this.id = id;
    }

    @Nullable
    Header applyHeader(@Nullable Header next, long nowMillis) {
        Header old = header;
        if (old == null || next == null || old.phase() != next.phase()) {
            phaseBeganMillis = nowMillis;
        }
        header = next;
        assignedTopicsVersion = NO_VERSION;
        return old;
    }

    @Nullable
    MemberValue applyMember(String memberId, @Nullable MemberValue next, GroupSettings settings, long nowMillis) {
        Member member = members.get(memberId);
        MemberValue old = member == null ? null : member.profile();
        if (old != null) {
            byInstanceId.remove(old.instanceId(), member);
        }
        if (next == null) {
            members.remove(memberId);
            return old;
        }
        member = members.computeIfAbsent(memberId, absent -> new Member(memberId, next));
        member.update(next, settings.sessionTimeoutMillis(), nowMillis);
        if (next.instanceId() != null) {
            byInstanceId.put(next.instanceId(), member);
        }
        return old;
    }

    @Nullable
    Holding applyHolding(String memberId, @Nullable Holding next) {
        Holding old = next == null ? holdings.remove(memberId) : holdings.put(memberId, next);
        count(old, -1);
        count(next, 1);
        return old;
    }

    private void count(@Nullable Holding holding, int change) {
        if (holding != null) {
            Stream.concat(holding.granted().keySet().stream(), holding.revoking().keySet().stream())
                    .forEach(partition ->
                            holderCounts.merge(partition, change, (sum, more) -> sum + more == 0 ? null : sum + more));
        }
    }

    @Nullable
    OffsetValue applyOffset(TopicPartition partition, @Nullable OffsetValue next) {
        return next == null ? offsets.remove(partition) : offsets.put(partition, next);
    }

    void write(Header next, Step<GroupRecord> step) {
        if (!next.equals(header)) {
            step.write(new GroupRecord.OfHeader(id, next));
        }
    }

    Member write(String memberId, MemberValue profile, Step<GroupRecord> step) {
        Member old = members.get(memberId);
        if (old == null || !old.profile().equals(profile)) {
            step.write(new GroupRecord.OfMember(id, memberId, profile));
        }
        return Objects.requireNonNull(members.get(memberId));
    }

    void write(Member member, Holding next, Step<GroupRecord> step) {
        if (!next.equals(holdingOf(member))) {
            step.write(new GroupRecord.OfHolding(id, member.id(), next));
        }
    }

    void remove(Member member, ApiException toldIfWaiting, Step<GroupRecord> step) {
        member.refuseWaiting(toldIfWaiting, step);
        if (holdings.containsKey(member.id())) {
            step.write(new GroupRecord.OfHolding(id, member.id(), null));
        }
        step.write(new GroupRecord.OfMember(id, member.id(), null));
    }

    /** Hands a static member's place and partitions to its next process. */
    Member replace(Member old, String memberId, MemberValue profile, Step<GroupRecord> step) {
        Holding inherited = holdingOf(old).inherited();
        remove(old, GroupErrors.fencedInstance(), step);
        Member successor = write(memberId, profile, step);
        write(successor, inherited, step);
        return successor;
    }

    void removeOffset(TopicPartition partition, Step<GroupRecord> step) {
        if (offsets.containsKey(partition)) {
            step.write(new GroupRecord.OfOffset(id, partition, null));
        }
    }

    /** Only for a group without members. */
    void delete(Step<GroupRecord> step) {
        List.copyOf(offsets.keySet()).forEach(partition -> removeOffset(partition, step));
        if (header != null) {
            step.write(new GroupRecord.OfHeader(id, null));
        }
    }

    String id() {
        return id;
    }

    /** Whether anything of it is stored. */
    boolean exists() {
        return header != null || !offsets.isEmpty();
    }

    Header header() {
        return header != null ? header : Header.NONE;
    }

    Header.Phase phase() {
        return header().phase();
    }

    int epoch() {
        return header().epoch();
    }

    boolean isOnConsumerProtocol() {
        return phase() == Header.Phase.CONSUMER;
    }

    /** Sorted by id, and live. */
    Collection<Member> members() {
        return members.values();
    }

    @Nullable
    Member member(String memberId) {
        return members.get(memberId);
    }

    @Nullable
    Member staticMember(@Nullable String instanceId) {
        return instanceId == null ? null : byInstanceId.get(instanceId);
    }

    /** The member that sent a request. */
    Member requireMember(String memberId, @Nullable String instanceId) {
        Member member = instanceId != null ? byInstanceId.get(instanceId) : members.get(memberId);
        if (member == null) {
            throw GroupErrors.unknownMember();
        }
        if (!member.id().equals(memberId)) {
            throw GroupErrors.fencedInstance();
        }
        return member;
    }

    Holding holdingOf(Member member) {
        return holdings.getOrDefault(member.id(), Holding.NONE);
    }

    boolean isHeldByAnother(TopicPartition partition, Holding own) {
        return holderCounts.getOrDefault(partition, 0) > (own.since(partition) == null ? 0 : 1);
    }

    /** Live, and not to be changed. */
    Map<TopicPartition, OffsetValue> offsets() {
        return offsets;
    }

    JoinWindow joinWindow() {
        return joinWindow;
    }

    long phaseBeganMillis() {
        return phaseBeganMillis;
    }

    void restartPhase(long nowMillis) {
        phaseBeganMillis = nowMillis;
    }

    /** Whether the coordinator's assignment was checked against this version of the cluster's topics. */
    boolean isAssignedFor(long topicsVersion) {
        return assignedTopicsVersion == topicsVersion;
    }

    void onAssignedFor(long topicsVersion) {
        assignedTopicsVersion = topicsVersion;
    }

    /** When to look for offsets that have expired or lost their topic. */
    long offsetsDueMillis() {
        return offsetsDueMillis;
    }

    void setOffsetsDue(long atMillis) {
        offsetsDueMillis = atMillis;
    }
}
