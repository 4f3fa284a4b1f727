package io.millrace.broker.group.state;

import static io.millrace.broker.group.state.Requests.assignmentIn;
import static io.millrace.broker.group.state.Requests.beat;
import static io.millrace.broker.group.state.Requests.enter;
import static io.millrace.broker.group.state.ShardFixture.REBALANCE_MILLIS;
import static io.millrace.broker.group.state.ShardFixture.SESSION_MILLIS;
import static io.millrace.broker.group.state.ShardFixture.answer;
import static io.millrace.broker.group.state.ShardFixture.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.cluster.InternalTopics;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.StoredData;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.ConsumerProtocolAssignment;
import io.millrace.protocol.message.JoinGroupResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsumerProtocolTest {
    private final ShardFixture shard = new ShardFixture(1);
    private final UUID topicId = shard.topics.put("a", 2).id();
    private final TopicPartition kept = new TopicPartition(topicId, 0);
    private final TopicPartition moved = new TopicPartition(topicId, 1);
    private final List<TopicPartition> both = List.of(kept, moved);

    private ConsumerGroupHeartbeatResponse send(ConsumerGroupHeartbeatRequest request) {
        return answer(shard.send(request));
    }

    /** Leaves "first" in epoch 1, told to give up a partition for "second", which is in epoch 2. */
    private void beginHandover() {
        assertThat(assignmentIn(send(enter("first", "a")))).containsExactlyElementsOf(both);
        assertThat(assignmentIn(send(enter("second", "a")))).isEmpty();
        assertThat(assignmentIn(send(beat("first", 1)))).containsExactly(kept);
    }

    @Test
    void g5APartitionIsHandedOnOnlyOnceItsOwnerReportsGivingItUp() {
        beginHandover();

        assertThat(send(beat("first", 1)).memberEpoch()).isOne();
        assertThat(send(beat("first", 1, both)).memberEpoch()).isOne();
        ConsumerGroupHeartbeatResponse waiting = send(beat("second", 2));
        assertThat(waiting.assignment()).isNull();
        assertThat(waiting.heartbeatIntervalMs()).isEqualTo(50);

        assertThat(send(beat("first", 1, List.of(kept))).memberEpoch()).isEqualTo(2);
        ConsumerGroupHeartbeatResponse served = send(beat("second", 2));
        assertThat(assignmentIn(served)).containsExactly(moved);
        assertThat(send(beat("second", 2, List.of(moved))).heartbeatIntervalMs())
                .isEqualTo(500);
        assertThat(shard.state()).isEqualTo("Stable");
    }

    @Test
    void g5APartitionThatReturnsToItsOwnerInMidRevocationIsGivenToNobodyElse() {
        beginHandover();
        send(beat("second", -1));

        assertThat(assignmentIn(send(beat("first", 1, both)))).containsExactly(kept);
        assertThat(assignmentIn(send(beat("first", 1, List.of(kept))))).containsExactlyElementsOf(both);
        assertThat(assignmentIn(send(enter("third", "a")))).isEmpty();
    }

    @Test
    void g5AnOwnerThatNeverLetsGoIsRemovedAtItsRebalanceTimeout() {
        beginHandover();

        for (int passed = 0; passed < REBALANCE_MILLIS; passed += 5000) {
            send(beat("first", 1));
            assertThat(send(beat("second", 2)).assignment()).isNull();
            shard.pass(5000);
        }

        assertThat(errorOf(shard.send(beat("first", 1)))).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
        assertThat(assignmentIn(send(beat("second", 2)))).containsExactlyElementsOf(both);
    }

    @Test
    void g4ThePreviousEpochIsAcceptedOnlyWithPartitionsThatTheMemberStillHas() {
        beginHandover();
        send(beat("first", 1, List.of(kept)));
        send(enter("third", "b"));
        assertThat(send(beat("first", 1, List.of(kept))).memberEpoch()).isEqualTo(3);

        assertThat(send(beat("first", 1, List.of(kept))).memberEpoch())
                .as("after two lost responses")
                .isEqualTo(3);
        assertThat(Stream.of(beat("first", 1, both), beat("first", 1), beat("first", 4, List.of(kept))))
                .allSatisfy(wrong -> assertThat(errorOf(shard.send(wrong))).isEqualTo(ErrorCode.FENCED_MEMBER_EPOCH));
        assertThat(assignmentIn(send(enter("first", "a")))).containsExactly(kept);
    }

    @Test
    void g6ACommitWithAnOlderEpochCountsForPartitionsHeldEverSince() {
        beginHandover();
        assertThat(commit("first", 1, moved)).as("while giving it up").isEqualTo(ErrorCode.NONE);
        send(beat("first", 1, List.of(kept)));

        assertThat(commit("first", 1, kept)).isEqualTo(ErrorCode.NONE);
        assertThat(commit("first", 1, moved)).isEqualTo(ErrorCode.STALE_MEMBER_EPOCH);
        assertThat(commit("first", 3, kept)).isEqualTo(ErrorCode.STALE_MEMBER_EPOCH);

        send(beat("second", -1));
        send(beat("first", 2));
        shard.reload();
        assertThat(commit("first", 2, moved)).as("from before it came back").isEqualTo(ErrorCode.STALE_MEMBER_EPOCH);
        assertThat(commit("first", 3, moved)).isEqualTo(ErrorCode.NONE);
    }

    private ErrorCode commit(String memberId, int epoch, TopicPartition partition) {
        return shard.commit(Requests.commit(memberId, epoch, "a", partition.index(), 5));
    }

    @Test
    void aSettledMemberWritesNothingAndKeepsItsEpochAcrossARestart() {
        send(enter("first", "a"));
        shard.reload();
        int written = shard.recordCount();

        shard.pass(SESSION_MILLIS - 1);
        shard.topics.put("unrelated", 1);

        assertThat(send(beat("first", 1)).memberEpoch()).isOne();
        assertThat(shard.recordCount()).isEqualTo(written);
        shard.pass(SESSION_MILLIS);
        assertThat(shard.state()).isEqualTo("Empty");
    }

    @Test
    void aRegexFollowsNewAndGrownTopicsByTheirWholeName() {
        send(enter("first").subscribedTopicRegex("log-.*|_.*"));
        Stream.of("log-a", "my-log-b", InternalTopics.GROUPS).forEach(name -> shard.topics.put(name, 1));
        assertThat(assignmentIn(send(beat("first", 1)))).containsExactlyElementsOf(shard.topics.partitionsOf("log-a"));

        shard.topics.put("log-a", 3);
        shard.reload();
        assertThat(assignmentIn(send(beat("first", 2)))).hasSize(3);
        assertThat(assignmentIn(send(beat("first", 3).subscribedTopicRegex(""))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "(a)\\1", "((a{1000}){1000}){1000}", "a{1000}\\Q\\E{1000}"})
    void refusesARegexThatIsWrongOrWouldTakeAllTheMemory(String regex) {
        assertThat(errorOf(shard.send(enter("first").subscribedTopicRegex(regex))))
                .isEqualTo(ErrorCode.INVALID_REGULAR_EXPRESSION);
    }

    @Test
    void takesARegexThatIsNestedAsDeeplyAsItsLengthAllows() {
        String regex = "(".repeat(666) + "a" + ")+".repeat(666);

        assertThat(assignmentIn(send(enter("first").subscribedTopicRegex(regex))))
                .hasSize(2);
    }

    @Test
    void aStaticMemberKeepsItsPartitionsForItsNextProcess() {
        send(enter("old", "a").instanceId("one"));
        assertThat(errorOf(shard.send(enter("next", "a").instanceId("one"))))
                .isEqualTo(ErrorCode.UNRELEASED_INSTANCE_ID);
        send(beat("old", -2).instanceId("one"));

        ConsumerGroupHeartbeatResponse next = send(enter("next", "a").instanceId("one"));

        assertThat(next.memberEpoch()).isOne();
        assertThat(assignmentIn(next)).containsExactlyElementsOf(both);
        assertThat(errorOf(shard.send(beat("old", 1).instanceId("one")))).isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
        send(beat("next", -2).instanceId("one"));
        assertThat(assignmentIn(send(enter("other", "a"))))
                .as("what an absent member gives up")
                .hasSize(1);
    }

    @Test
    void refusesBadRequestsAndWritesNothingForThem() {
        assertThat(Stream.of(
                        enter("", "a"),
                        enter("first").subscribedTopicNames(null),
                        beat("first", -2),
                        beat("first", -3),
                        enter("first").rebalanceTimeoutMs(-1)))
                .allSatisfy(wrong -> assertThat(errorOf(shard.send(wrong))).isEqualTo(ErrorCode.INVALID_REQUEST));
        assertThat(errorOf(shard.send(enter("first").serverAssignor("odd")))).isEqualTo(ErrorCode.UNSUPPORTED_ASSIGNOR);
        assertThat(shard.recordCount()).isZero();

        IntStream.range(0, ShardFixture.MAX_MEMBERS).forEach(count -> send(enter("member-" + count, "a")));
        assertThat(errorOf(shard.send(enter("surplus", "a")))).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
    }

    @Test
    void aClassicGroupWhoseAssignmentsCarryMoreThanPartitionsStaysClassic() {
        var joining = shard.join(Requests.join("", "a"), 3);
        shard.pass(20);
        JoinGroupResponse leader = answer(joining);
        byte[] ofStreams = StoredData.encode(new ConsumerProtocolAssignment().userData(new byte[] {1}), (short) 0);
        answer(shard.sync(Requests.sync(leader, Map.of(leader.memberId(), ofStreams))));

        assertThat(errorOf(shard.send(enter("first", "a")))).isEqualTo(ErrorCode.GROUP_ID_NOT_FOUND);
        assertThat(shard.heartbeat(leader)).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void aClassicMemberCanCommitBeforeItRejoinsWhicheverWayTheGroupHasMoved() {
        var joining = shard.join(Requests.join("", "a"), 3);
        shard.pass(20);
        JoinGroupResponse classic = answer(joining);
        answer(shard.sync(Requests.sync(classic, Map.of(classic.memberId(), shard.bytes.assignment(both)))));

        assertThat(assignmentIn(send(enter("first", "a")))).isEmpty();
        assertThat(shard.heartbeat(classic)).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(commit(classic.memberId(), classic.generationId(), moved)).isEqualTo(ErrorCode.NONE);

        send(beat("first", -1));
        assertThat(shard.isOnConsumerProtocol()).isFalse();
        assertThat(shard.heartbeat(classic)).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        assertThat(commit(classic.memberId(), classic.generationId(), kept)).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void refusesARegexWhoseMatchingWouldOverflowTheStack() {
        String regex = "(".repeat(40) + "a?" + ")".repeat(40) + "{1000}";

        assertThat(errorOf(shard.send(enter("first").subscribedTopicRegex(regex))))
                .isEqualTo(ErrorCode.INVALID_REGULAR_EXPRESSION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a{0,1000}", "(?:a?){1000}", "(((a?))){370}"})
    void takesTheLargestRepeatsThatAreWithinTheLimit(String regex) {
        assertThat(assignmentIn(send(enter("first").subscribedTopicRegex(regex))))
                .hasSize(2);
    }

    @Test
    void refusesMemberIdsSoLongThatAFullGroupCouldNotBeRemovedInOneBatch() {
        assertThat(errorOf(shard.send(enter("x".repeat(256), "a")))).isEqualTo(ErrorCode.INVALID_REQUEST);
        assertThat(send(enter("x".repeat(255), "a")).memberEpoch()).isOne();
    }

    @Test
    void aChangeOfTopicsIsLookedForOnceHoweverManyPatternsThereAre() {
        Stream.of("x", "y", "z").forEach(name -> send(enter(name).subscribedTopicRegex(name + ".*")));
        shard.topics.put("z1", 1);
        assertThat(assignmentIn(send(beat("z", 3)))).hasSize(1);
        shard.topics.listings = 0;

        shard.topics.delete("z1");
        shard.topics.put("z1", 2);
        shard.topics.put("z2", 1);

        assertThat(assignmentIn(send(beat("z", 4, List.of())))).hasSize(3);
        assertThat(shard.topics.listings).isOne();
    }
}
