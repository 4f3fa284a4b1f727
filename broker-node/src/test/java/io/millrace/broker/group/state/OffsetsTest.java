package io.millrace.broker.group.state;

import static io.millrace.broker.group.state.ShardFixture.GROUP;
import static io.millrace.broker.group.state.ShardFixture.RETENTION_MILLIS;
import static io.millrace.broker.group.state.ShardFixture.answer;
import static io.millrace.broker.group.state.ShardFixture.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetDeleteRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OffsetsTest {
    private final ShardFixture shard = new ShardFixture(1);

    @BeforeEach
    void createTopics() {
        shard.topics.put("a", 2);
        shard.topics.put("b", 1);
    }

    private static OffsetCommitRequest byAdmin(String topic, int index, long offset) {
        return Requests.commit("", -1, topic, index, offset);
    }

    @Test
    void g1APartitionWithoutACommitHasOffsetMinusOneAndNoError() {
        assertThat(shard.committed("a", 0)).isEqualTo(-1);
        shard.commit(byAdmin("a", 0, 7));

        assertThat(List.of(shard.committed("a", 0), shard.committed("a", 1), shard.committed("missing", 0)))
                .containsExactly(7L, -1L, -1L);
    }

    @Test
    void refusesUnknownPartitionsAndLongMetadata() {
        OffsetCommitRequest wordy = byAdmin("a", 0, 7);
        wordy.topics().get(0).partitions().get(0).committedMetadata("é".repeat(6));

        assertThat(shard.commit(wordy)).isEqualTo(ErrorCode.OFFSET_METADATA_TOO_LARGE);
        assertThat(Stream.of(byAdmin("a", 2, 7), byAdmin("a", -1, 7), byAdmin("missing", 0, 7))
                        .map(shard::commit))
                .containsOnly(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(shard.state()).isEqualTo("Dead");
    }

    @Test
    void onlyMembersCommitForAGroupThatHasAny() {
        answer(shard.send(Requests.enter("member", "a")));

        assertThat(shard.commit(byAdmin("a", 0, 7))).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
        answer(shard.send(Requests.beat("member", -1)));
        assertThat(shard.commit(Requests.commit("member", 1, "a", 0, 7))).isEqualTo(ErrorCode.UNKNOWN_MEMBER_ID);
        assertThat(shard.commit(byAdmin("a", 0, 7))).isEqualTo(ErrorCode.NONE);
    }

    @Test
    void aRepeatedCommitIsWrittenOnlyOftenEnoughToKeepItFromExpiring() {
        for (int count = 0; count < 4; count++) {
            shard.commit(byAdmin("a", 0, 7));
            shard.commit(byAdmin("a", 0, 7));
            shard.pass(RETENTION_MILLIS - 1);
        }

        assertThat(shard.recordCount()).isEqualTo(4);
        assertThat(shard.committed("a", 0)).isEqualTo(7);
    }

    @Test
    void aCommitExpiresAfterTheRetentionOrTheTimeThatItAskedFor() {
        shard.commit(byAdmin("a", 0, 7));
        shard.commit(byAdmin("a", 1, 8).retentionTimeMs(2 * RETENTION_MILLIS));

        shard.pass(RETENTION_MILLIS - 1);
        assertThat(shard.committed("a", 0)).isEqualTo(7);
        shard.pass(1);
        assertThat(List.of(shard.committed("a", 0), shard.committed("a", 1))).containsExactly(-1L, 8L);
        shard.reload();
        shard.pass(RETENTION_MILLIS);
        assertThat(shard.state()).isEqualTo("Dead");
    }

    @Test
    void aCommitLivesWhileItsTopicIsSubscribedToAndForTheRetentionAfterwards() {
        shard.commit(byAdmin("a", 0, 7));
        shard.commit(byAdmin("b", 0, 8));
        answer(shard.send(Requests.enter("member", "a")));
        for (long passed = 0; passed < 2 * RETENTION_MILLIS; passed += 5000) {
            shard.pass(5000);
            answer(shard.send(Requests.beat("member", 1)));
        }
        assertThat(shard.committed("b", 0)).isEqualTo(-1);
        answer(shard.send(Requests.beat("member", -1)));

        shard.pass(RETENTION_MILLIS - 1);
        assertThat(shard.committed("a", 0)).isEqualTo(7);
        shard.pass(1);
        assertThat(shard.state()).isEqualTo("Dead");
    }

    @Test
    void aTopicMadeAgainUnderItsNameInheritsNoCommit() {
        shard.commit(byAdmin("a", 0, 7));

        shard.topics.delete("a");
        shard.topics.put("a", 2);

        assertThat(shard.committed("a", 0)).isEqualTo(-1);
        shard.reload();
        shard.pass(1000);
        assertThat(shard.state()).isEqualTo("Dead");
    }

    @Test
    void whatMembersUseCannotBeDeleted() {
        shard.commit(byAdmin("a", 0, 7));
        shard.commit(byAdmin("b", 0, 8));
        answer(shard.send(Requests.enter("member", "a")));

        assertThat(deleteOffset("a")).isEqualTo(ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC);
        assertThat(deleteOffset("b")).isEqualTo(ErrorCode.NONE);
        assertThat(deleteGroup()).isEqualTo(ErrorCode.NON_EMPTY_GROUP);
        assertThat(List.of(shard.committed("a", 0), shard.committed("b", 0))).containsExactly(7L, -1L);

        answer(shard.send(Requests.beat("member", -1)));
        assertThat(deleteGroup()).isEqualTo(ErrorCode.NONE);
        assertThat(deleteGroup()).isEqualTo(ErrorCode.GROUP_ID_NOT_FOUND);
        shard.reload();
        assertThat(shard.committed("a", 0)).isEqualTo(-1);
    }

    private ErrorCode deleteOffset(String topic) {
        var request = new OffsetDeleteRequest()
                .groupId(GROUP)
                .topics(List.of(new OffsetDeleteRequest.OffsetDeleteRequestTopic()
                        .name(topic)
                        .partitions(List.of(new OffsetDeleteRequest.OffsetDeleteRequestPartition()))));
        var response = answer(shard.ask((groups, step) -> groups.offsets().delete(request, step)));
        return ErrorCode.byCode(response.topics().get(0).partitions().get(0).errorCode());
    }

    private ErrorCode deleteGroup() {
        return errorOf(shard.ask((groups, step) -> {
            groups.delete(GROUP, step);
            return true;
        }));
    }

    @Test
    void anOldCommitOutlivesTheRebalanceAfterItsTopicsOnlyReaderLeft() {
        shard.commit(byAdmin("a", 0, 7));
        var joining = List.of(shard.join(Requests.join("", "a"), 3), shard.join(Requests.join("", "b"), 3));
        shard.pass(300);
        var members = joining.stream().map(ShardFixture::answer).toList();
        var unused = members.stream()
                .map(member -> shard.sync(Requests.sync(member, Map.of())))
                .toList();
        for (long passed = 0; passed < 2 * RETENTION_MILLIS; passed += 5000) {
            shard.pass(5000);
            members.forEach(shard::heartbeat);
        }

        answer(shard.leave(members.get(0).memberId(), null));
        shard.pass(3000);

        assertThat(shard.state()).isEqualTo("PreparingRebalance");
        assertThat(shard.committed("a", 0)).isEqualTo(7);
    }
}
