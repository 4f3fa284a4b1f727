package io.millrace.broker.group.state;

import static io.millrace.broker.group.state.ShardFixture.MAX_MEMBERS;
import static io.millrace.broker.group.state.ShardFixture.REBALANCE_MILLIS;
import static io.millrace.broker.group.state.ShardFixture.SESSION_MILLIS;
import static io.millrace.broker.group.state.ShardFixture.answer;
import static io.millrace.broker.group.state.ShardFixture.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.JoinGroupResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassicProtocolTest {
    private static final byte[] SHARE = {1, 2, 3};

    private final ShardFixture shard = new ShardFixture(1);

    private CompletableFuture<JoinGroupResponse> joinAnew() {
        return shard.join(Requests.join("", "a"), 3);
    }

    private CompletableFuture<JoinGroupResponse> joinAgain(JoinGroupResponse joined) {
        return shard.join(Requests.join(joined.memberId(), "a"), 9);
    }

    private CompletableFuture<JoinGroupResponse> joinAs(String instanceId, int version) {
        return shard.join(Requests.join("", "a").groupInstanceId(instanceId), version);
    }

    private JoinGroupResponse leadAlone(CompletableFuture<JoinGroupResponse> joining) {
        shard.pass(300);
        JoinGroupResponse leader = answer(joining);
        answer(shard.sync(Requests.sync(leader, Map.of(leader.memberId(), SHARE))));
        return leader;
    }

    @Test
    void aMemberThatComesAloneWaitsOnlyAMoment() {
        var joining = joinAnew();

        shard.pass(19);
        assertThat(joining).isNotDone();
        shard.pass(1);
        assertThat(answer(joining).leader()).isEqualTo(answer(joining).memberId());
    }

    @Test
    void membersThatKeepComingShareOneRebalanceUntilTheLongestDelay() {
        List<CompletableFuture<JoinGroupResponse>> joining = new ArrayList<>(List.of(joinAnew()));
        for (int count = 0; count < 30; count++) {
            joining.add(joinAnew());
            assertThat(joining.get(0)).isNotDone();
            shard.pass(100);
        }

        assertThat(joining)
                .allSatisfy(each -> assertThat(answer(each).generationId()).isOne());
        assertThat(joining.stream().map(each -> answer(each).members().size()))
                .containsOnlyOnce(31)
                .containsOnly(0, 31);
    }

    @Test
    void membersThatComeJustAfterTheFirstWasAnsweredShareTheSecondRebalance() {
        var alone = joinAnew();
        shard.pass(20);
        var second = joinAnew();
        var unused = joinAgain(answer(alone));

        for (int count = 0; count < 10; count++) {
            shard.pass(100);
            unused = joinAnew();
        }
        shard.pass(300);

        assertThat(answer(second).generationId()).isEqualTo(2);
        assertThat(shard.state()).isEqualTo("CompletingRebalance");
    }

    @Test
    void aFollowerGetsItsShareOnceTheLeaderHasSentIt() {
        JoinGroupResponse first = leadAlone(joinAnew());
        var joining = joinAnew();
        assertThat(shard.heartbeat(first)).isEqualTo(ErrorCode.REBALANCE_IN_PROGRESS);
        JoinGroupResponse leader = answer(joinAgain(first));
        JoinGroupResponse follower = answer(joining);

        var syncing = shard.sync(Requests.sync(follower, Map.of()));
        assertThat(syncing).isNotDone();
        answer(shard.sync(Requests.sync(leader, Map.of(follower.memberId(), SHARE))));

        assertThat(answer(syncing).assignment()).isEqualTo(SHARE);
        assertThat(shard.heartbeat(first)).isEqualTo(ErrorCode.ILLEGAL_GENERATION);
        assertThat(answer(joinAgain(follower)).generationId())
                .as("a repeated join")
                .isEqualTo(2);
    }

    @Test
    void aJoinThatCouldNotBeStoredDoesNotCountTowardsTheRebalance() {
        JoinGroupResponse first = leadAlone(joinAnew());
        var newcomers = List.of(joinAnew(), joinAnew());
        shard.refusesWrites = true;
        assertThat(errorOf(shard.join(Requests.join(first.memberId(), "b"), 9)))
                .isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        shard.refusesWrites = false;

        shard.pass(1000);

        assertThat(newcomers).noneMatch(CompletableFuture::isDone);
        assertThat(answer(joinAgain(first)).members()).hasSize(3);
    }

    @Test
    void aRestartCausesNoRebalanceAndHeartbeatsWriteNothing() {
        JoinGroupResponse member = leadAlone(joinAnew());
        shard.pass(SESSION_MILLIS - 1);
        shard.reload();
        int written = shard.recordCount();

        for (int count = 0; count < 5; count++) {
            shard.pass(SESSION_MILLIS - 1);
            assertThat(shard.heartbeat(member)).isEqualTo(ErrorCode.NONE);
        }

        assertThat(shard.recordCount()).isEqualTo(written);
        assertThat(answer(shard.sync(Requests.sync(member, Map.of()))).assignment())
                .isEqualTo(SHARE);
    }

    @Test
    void g2AMemberThatVanishesInARebalanceIsRemovedButOneThatWaitsIsNot() {
        JoinGroupResponse first = leadAlone(joinAnew());
        var waiting = joinAnew();
        shard.pass(SESSION_MILLIS - 1);
        shard.heartbeat(first);

        shard.pass(SESSION_MILLIS - 1);
        assertThat(waiting).isNotDone();
        shard.pass(1);

        assertThat(shard.memberIds()).containsExactly(answer(waiting).leader());
        shard.pass(SESSION_MILLIS);
        assertThat(shard.state()).isEqualTo("Empty");
    }

    @Test
    void g2AnInvitedMemberThatNeverReturnsHoldsNobodyUpAndIsForgotten() {
        JoinGroupResponse invited = answer(shard.join(Requests.join("", "a"), 9));
        assertThat(invited.errorCode()).isEqualTo(ErrorCode.MEMBER_ID_REQUIRED.code());
        var other = joinAnew();

        shard.pass(300);
        assertThat(answer(other).members()).hasSize(1);
        shard.pass(SESSION_MILLIS);
        assertThat(errorOf(joinAgain(invited))).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void g2ALeaderThatOnlySendsHeartbeatsIsRemovedAtTheRebalanceTimeout(boolean joinsAgain) {
        JoinGroupResponse leader = leadAlone(joinAnew());
        CompletableFuture<JoinGroupResponse> joining = joinAnew();
        CompletableFuture<?> waiting = joining;
        if (joinsAgain) {
            leader = answer(joinAgain(leader));
            waiting = shard.sync(Requests.sync(answer(joining), Map.of()));
        }

        for (int passed = 0; passed < REBALANCE_MILLIS; passed += 5000) {
            assertThat(waiting).isNotDone();
            shard.heartbeat(leader);
            shard.pass(5000);
        }

        assertThat(errorOf(waiting)).isEqualTo(joinsAgain ? ErrorCode.REBALANCE_IN_PROGRESS : ErrorCode.NONE);
        assertThat(shard.memberIds()).containsExactly(answer(joining).memberId());
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 9})
    void g3TheNextProcessOfAStaticMemberTakesOverWithNoRebalanceAndFencesTheOld(int version) {
        JoinGroupResponse old = leadAlone(joinAs("one", version));

        JoinGroupResponse next = answer(joinAs("one", version));

        assertThat(next.memberId()).isNotEqualTo(old.memberId());
        assertThat(next.generationId()).isEqualTo(old.generationId());
        assertThat(next.skipAssignment()).isEqualTo(version == 9);
        assertThat(next.leader()).isEqualTo((version == 9 ? next : old).memberId());
        assertThat(answer(shard.sync(Requests.sync(next, Map.of()))).assignment())
                .isEqualTo(SHARE);
        assertThat(errorOf(shard.heartbeat(Requests.heartbeat(old).groupInstanceId("one"))))
                .isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
    }

    @Test
    void g3WaitingRequestsAreFencedTooAndAPendingAssignmentIsMadeAgain() {
        var first = joinAs("one", 9);
        var second = joinAs("one", 9);
        assertThat(errorOf(first)).isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
        var other = joinAs("two", 9);
        shard.pass(300);
        assertThat(answer(other).leader()).isEqualTo(answer(second).memberId());
        var syncing = shard.sync(Requests.sync(answer(other), Map.of()));

        var successor = joinAs("two", 9);

        assertThat(errorOf(syncing)).isEqualTo(ErrorCode.FENCED_INSTANCE_ID);
        assertThat(successor).isNotDone();
        assertThat(shard.state()).isEqualTo("PreparingRebalance");
    }

    @Test
    void aStaticMemberThatReturnsWithOtherTopicsCausesARebalance() {
        JoinGroupResponse old = leadAlone(joinAs("one", 9));

        var next = shard.join(Requests.join("", "b").groupInstanceId("one"), 9);

        assertThat(answer(next).generationId()).isEqualTo(old.generationId() + 1);
        assertThat(answer(shard.leave("", "one"))).isEqualTo(ErrorCode.NONE);
        assertThat(shard.state()).isEqualTo("Empty");
    }

    @Test
    void theProtocolIsTheFavouriteAmongThoseThatAllSupport() {
        var first = joinWith("connect", "x", "y", "z");
        var unused = List.of(joinWith("connect", "z", "y"), joinWith("connect", "w", "z", "y"));

        assertThat(errorOf(joinWith("connect", "x"))).isEqualTo(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
        assertThat(errorOf(joinWith("consumer", "z"))).isEqualTo(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
        shard.pass(300);
        assertThat(answer(first).protocolName()).isEqualTo("z");
    }

    private CompletableFuture<JoinGroupResponse> joinWith(String type, String... protocols) {
        return shard.join(
                Requests.join("")
                        .protocolType(type)
                        .protocols(Stream.of(protocols).map(Requests::protocol).toList()),
                3);
    }

    @Test
    void refusesWhatIsPastALimit() {
        assertThat(errorOf(shard.join(Requests.join("").sessionTimeoutMs(999), 3)))
                .isEqualTo(ErrorCode.INVALID_SESSION_TIMEOUT);
        assertThat(errorOf(shard.join(Requests.join("", "x".repeat(1024)), 3))).isEqualTo(ErrorCode.MESSAGE_TOO_LARGE);
        assertThat(errorOf(shard.join(Requests.join("").groupId(""), 3))).isEqualTo(ErrorCode.INVALID_GROUP_ID);
        assertThat(errorOf(shard.join(Requests.join("").groupId("x".repeat(1001)), 3)))
                .isEqualTo(ErrorCode.INVALID_GROUP_ID);
        assertThat(Stream.generate(this::joinAnew).limit(MAX_MEMBERS)).noneMatch(CompletableFuture::isDone);
        assertThat(errorOf(joinAnew())).isEqualTo(ErrorCode.GROUP_MAX_SIZE_REACHED);
    }
}
