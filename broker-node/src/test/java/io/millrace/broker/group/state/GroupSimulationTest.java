package io.millrace.broker.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Members come, go and crash, topics grow, messages are lost and repeated, writes are refused and the shard reloads. */
class GroupSimulationTest {
    private static final int FAULTY_TURNS = 1500;
    private static final int MAX_HEALING_ROUNDS = 1500;
    private static final int MAX_MEMBERS = 6;

    private final List<SimulatedMember> members = new ArrayList<>();
    private final Map<TopicPartition, Long> committed = new HashMap<>();
    private ShardFixture shard;
    private Random random;
    private double classicShare;
    private boolean isCooperative;

    @Property(tries = 30, seed = "1")
    void aClassicGroupNeverGivesAPartitionTwoOwnersAndSettles(@ForAll long seed) {
        simulate(seed, 1);
    }

    @Property(tries = 100, seed = "3")
    void aGroupThatMovesBetweenTheProtocolsNeverGivesAPartitionTwoOwnersAndSettles(@ForAll long seed) {
        simulate(seed, 0.7);
    }

    @Property(tries = 10, seed = "4")
    void aGroupThatHasExpiredTakesNoMemory(@ForAll long seed) {
        simulate(seed, 0.7);
        assertThat(shard.sizeInBytes()).isPositive();

        shard.pass(2 * ShardFixture.RETENTION_MILLIS);

        assertThat(shard.sizeInBytes()).isZero();
    }

    @Property(tries = 30, seed = "2")
    void aConsumerGroupNeverGivesAPartitionTwoOwnersAndThenMovesOnlyWhatANewcomerGets(@ForAll long seed) {
        simulate(seed, 0);
        members.forEach(SimulatedMember::leave);
        members.clear();

        for (int count = 1; count <= 4; count++) {
            List<Set<TopicPartition>> before =
                    members.stream().map(member -> Set.copyOf(member.inUse)).toList();
            members.add(new SimulatedConsumer(shard, random, null, List.of("a", "b")));
            settle();
            IntStream.range(0, before.size())
                    .forEach(at -> assertThat(before.get(at)).containsAll(members.get(at).inUse));
        }
    }

    private void simulate(long seed, double classicMembers) {
        shard = new ShardFixture(seed);
        random = new Random(seed);
        classicShare = classicMembers;
        isCooperative = random.nextBoolean();
        members.clear();
        committed.clear();
        shard.topics.put("a", 5);
        addMember(null);
        for (int turn = 0; turn < FAULTY_TURNS; turn++) {
            disturb();
            members.get(random.nextInt(members.size())).takeTurn(true);
            shard.pass(random.nextInt(40));
            assertNoPartitionHasTwoOwners();
        }
        shard.refusesWrites = false;
        settle();
        shard.reload();
        committed.forEach((partition, offset) -> assertThat(
                        shard.committed(shard.topics.topic(partition.topicId()).name(), partition.index()))
                .isEqualTo(offset));
    }

    private void disturb() {
        shard.refusesWrites = random.nextInt(25) == 0;
        int event = random.nextInt(300);
        if (event < 6 && members.size() < MAX_MEMBERS) {
            addMember(random.nextInt(4) == 0 ? "instance-" + random.nextLong() : null);
        } else if (event >= 6 && event < 12) {
            stopMember();
        } else if (event == 12) {
            String topic = random.nextBoolean() ? "a" : "b";
            shard.topics.put(topic, shard.topics.partitionsOf(topic).size() + 1);
        } else if (event == 13 || event == 14) {
            shard.reload();
        } else if (event > 270) {
            commit(members.get(random.nextInt(members.size())));
        }
    }

    private void addMember(String instanceId) {
        List<String> topics = random.nextInt(4) == 0 ? List.of("a") : List.of("a", "b");
        members.add(
                random.nextDouble() < classicShare
                        ? new SimulatedClassicMember(shard, random, instanceId, topics, isCooperative)
                        : new SimulatedConsumer(shard, random, instanceId, topics));
    }

    private void stopMember() {
        SimulatedMember stopped = members.remove(random.nextInt(members.size()));
        if (random.nextInt(8) > 0) {
            stopped.leave();
        }
        if (members.isEmpty() || (stopped.instanceId != null && random.nextInt(4) > 0)) {
            addMember(stopped.instanceId);
        }
    }

    private void commit(SimulatedMember member) {
        for (TopicPartition partition : member.inUse) {
            long offset = random.nextInt(1000);
            String topic = shard.topics.topic(partition.topicId()).name();
            if (shard.commit(Requests.commit(member.id, member.epoch(), topic, partition.index(), offset))
                    == ErrorCode.NONE) {
                committed.put(partition, offset);
            }
        }
    }

    /** A member that was removed for its silence may not know yet. Its commits are refused, which is all that can be done. */
    private void assertNoPartitionHasTwoOwners() {
        List<String> known = shard.memberIds();
        assertThat(members.stream()
                        .filter(member -> known.contains(member.id))
                        .flatMap(member -> member.inUse.stream())
                        .toList())
                .doesNotHaveDuplicates();
    }

    private void settle() {
        int calmRounds = 0;
        for (int round = 0; calmRounds < 30; round++) {
            assertThat(round).as("rounds to settle").isLessThan(MAX_HEALING_ROUNDS);
            for (SimulatedMember member : members) {
                member.takeTurn(false);
                assertNoPartitionHasTwoOwners();
            }
            shard.pass(100);
            calmRounds = isSettled() ? calmRounds + 1 : 0;
        }
        assertThat(shard.isOnConsumerProtocol())
                .isEqualTo(members.stream().anyMatch(SimulatedConsumer.class::isInstance));
    }

    private boolean isSettled() {
        Set<TopicPartition> wanted = new HashSet<>();
        Set<TopicPartition> inUse = new HashSet<>();
        for (SimulatedMember member : members) {
            member.topics.forEach(topic -> wanted.addAll(shard.topics.partitionsOf(topic)));
            inUse.addAll(member.inUse);
        }
        return shard.state().equals("Stable")
                && inUse.equals(wanted)
                && Set.copyOf(shard.memberIds())
                        .equals(members.stream().map(member -> member.id).collect(Collectors.toSet()));
    }
}
