package io.millrace.broker.group.state;

import static io.millrace.broker.group.state.ShardFixture.MEMORY_BYTES;
import static io.millrace.broker.group.state.ShardFixture.answer;
import static io.millrace.broker.group.state.ShardFixture.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GroupMemoryTest {
    private final ShardFixture shard = new ShardFixture(1);

    @BeforeEach
    void createTopic() {
        shard.topics.put("a", 2);
    }

    @Test
    void atTheLimitNewcomersAreRefusedAndMembersGoOn() {
        answer(shard.send(Requests.enter("first", "a")));
        shard.otherShardsBytes = MEMORY_BYTES;

        assertThat(List.of(
                        errorOf(shard.send(Requests.enter("second", "a"))),
                        errorOf(shard.join(Requests.join("", "a"), 9))))
                .containsOnly(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(shard.commit(Requests.commit("first", 1, "a", 0, 7))).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void farPastTheLimitNothingGrowsButCommitsMoveAndMembersLeave() {
        answer(shard.send(Requests.enter("first", "a")));
        shard.commit(Requests.commit("first", 1, "a", 0, 7));
        shard.otherShardsBytes = 2 * MEMORY_BYTES;
        long bytes = shard.sizeInBytes();

        assertThat(List.of(
                        shard.commit(Requests.commit("first", 1, "a", 1, 7)),
                        errorOf(shard.send(Requests.beat("first", 1).subscribedTopicNames(List.of("a", "b"))))))
                .containsOnly(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        assertThat(shard.sizeInBytes()).isEqualTo(bytes);
        assertThat(shard.commit(Requests.commit("first", 1, "a", 0, 8))).isEqualTo(ErrorCode.NONE);
        assertThat(errorOf(shard.send(Requests.beat("first", -1)))).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void aLeadersAssignmentCounts() {
        var joining = shard.join(Requests.join("", "a"), 3);
        shard.pass(20);
        var leader = answer(joining);

        var syncing = shard.sync(Requests.sync(leader, Map.of(leader.memberId(), new byte[2 * (int) MEMORY_BYTES])));

        assertThat(errorOf(syncing)).isEqualTo(ErrorCode.COORDINATOR_NOT_AVAILABLE);
    }

    @Test
    void invitationsCountUntilTheyLapse() {
        answer(shard.join(Requests.join("", "a"), 9));
        shard.pass(1);
        long withOne = shard.sizeInBytes();
        answer(shard.join(Requests.join("", "a"), 9));
        shard.pass(1);
        assertThat(shard.sizeInBytes()).isGreaterThan(withOne);

        shard.pass(ShardFixture.SESSION_MILLIS);

        assertThat(shard.sizeInBytes()).isZero();
    }
}
