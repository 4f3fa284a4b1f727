package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.UUID;

/** The ways in which the coordinator shares out partitions. Both move as few as they can. */
enum Assignor {
    UNIFORM,
    RANGE;

    /** A member, as an assignor sees it: the topics that it wants, and the partitions that it was meant to have. */
    record Seat(Set<UUID> topics, NavigableSet<TopicPartition> previous) {}

    String protocolName() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Assignor named(String name) {
        for (Assignor assignor : values()) {
            if (assignor.protocolName().equals(name)) {
                return assignor;
            }
        }
        throw refusal(ErrorCode.UNSUPPORTED_ASSIGNOR, "There is no assignor %s. Use uniform or range.", quote(name));
    }

    /** The one that most members ask for. */
    static Assignor electedBy(Collection<Member> members) {
        return RANGE.votesAmong(members) > UNIFORM.votesAmong(members) ? RANGE : UNIFORM;
    }

    private long votesAmong(Collection<Member> members) {
        String name = protocolName();
        return members.stream()
                .filter(member -> member.profile().assignor().equals(name))
                .count();
    }

    /**
     * @param partitionCounts of just the topics that some seat wants
     * @return the partitions of each seat, in the seats' order
     */
    List<NavigableSet<TopicPartition>> assign(List<Seat> seats, NavigableMap<UUID, Integer> partitionCounts) {
        return switch (this) {
            case UNIFORM -> new UniformAssignment(seats, partitionCounts).compute();
            case RANGE -> RangeAssignment.compute(seats, partitionCounts);
        };
    }
}
