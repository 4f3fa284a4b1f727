package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.DeleteGroupsResponseData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestPartition;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestTopic;
import org.apache.kafka.common.message.OffsetDeleteResponseData;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopics;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The cases of {@link EveryVersionIT} for a group's offsets. */
final class CommitCalls {
    private static final OffsetAndMetadata COMMIT = new OffsetAndMetadata(2, Optional.of(0), "note");

    private CommitCalls() {}

    static void offsetCommit(Call call) throws Exception {
        String group = GroupCalls.group(call);
        var partition = new OffsetCommitRequestPartition()
                .setCommittedOffset(2)
                .setCommittedLeaderEpoch(0)
                .setCommittedMetadata("note");
        var topic = new OffsetCommitRequestTopic()
                .setName(call.topic().name())
                .setTopicId(call.topic().id())
                .setPartitions(List.of(partition, new OffsetCommitRequestPartition().setPartitionIndex(3)));

        var response = call.make(
                new OffsetCommitRequestData().setGroupId(group).setTopics(List.of(topic)),
                OffsetCommitResponseData.class);

        assertThat(only(response.topics()).partitions())
                .extracting(outcome -> outcome.partitionIndex() + " " + Errors.forCode(outcome.errorCode()))
                .containsExactlyInAnyOrder("0 NONE", "3 UNKNOWN_TOPIC_OR_PARTITION");
        assertThat(call.server().committed(group))
                .isEqualTo(Map.of(call.topic().partition(0), call.since(6, COMMIT, new OffsetAndMetadata(2, "note"))));
    }

    /** Asks for a partition with a commit, and for one without (G1). */
    static void offsetFetch(Call call) throws Exception {
        String group = commit(call);
        List<Integer> indexes = List.of(0, 1);
        List<List<Object>> fetched;
        if (call.version() >= 8) {
            var topic = new OffsetFetchRequestTopics()
                    .setName(call.topic().name())
                    .setTopicId(call.topic().id())
                    .setPartitionIndexes(indexes);
            var request = new OffsetFetchRequestData()
                    .setGroups(List.of(
                            new OffsetFetchRequestGroup().setGroupId(group).setTopics(List.of(topic))));
            fetched =
                    only(only(call.make(request, OffsetFetchResponseData.class).groups())
                                    .topics())
                            .partitions()
                            .stream()
                            .map(each -> List.<Object>of(
                                    each.committedOffset(),
                                    each.committedLeaderEpoch(),
                                    each.metadata(),
                                    Errors.forCode(each.errorCode())))
                            .toList();
        } else {
            var topic =
                    new OffsetFetchRequestTopic().setName(call.topic().name()).setPartitionIndexes(indexes);
            var request = new OffsetFetchRequestData().setGroupId(group).setTopics(List.of(topic));
            fetched = only(call.make(request, OffsetFetchResponseData.class).topics()).partitions().stream()
                    .map(each -> List.<Object>of(
                            each.committedOffset(),
                            each.committedLeaderEpoch(),
                            each.metadata(),
                            Errors.forCode(each.errorCode())))
                    .toList();
        }

        assertThat(fetched)
                .containsExactly(
                        List.of(2L, call.since(5, 0, -1), "note", Errors.NONE), List.of(-1L, -1, "", Errors.NONE));
    }

    static void offsetDelete(Call call) throws Exception {
        var request = new OffsetDeleteRequestData().setGroupId(commit(call));
        request.topics()
                .add(new OffsetDeleteRequestTopic()
                        .setName(call.topic().name())
                        .setPartitions(List.of(new OffsetDeleteRequestPartition())));

        var response = call.make(request, OffsetDeleteResponseData.class);

        assertError(only(only(response.topics()).partitions()).errorCode(), Errors.NONE);
        assertThat(call.server().committed(request.groupId())).isEmpty();
    }

    static void deleteGroups(Call call) throws Exception {
        String group = commit(call);
        var request = new DeleteGroupsRequestData().setGroupsNames(List.of(group));

        var deleted = only(call.make(request, DeleteGroupsResponseData.class).results());

        call.assertSucceeded(deleted.errorCode(), deleted.errorMessage());
        assertThat(call.server().committed(group)).isEmpty();
        assertError(
                only(call.make(request, DeleteGroupsResponseData.class).results())
                        .errorCode(),
                Errors.GROUP_ID_NOT_FOUND);
    }

    private static String commit(Call call) throws Exception {
        String group = call.topic().name();
        call.server()
                .admin()
                .alterConsumerGroupOffsets(group, Map.of(call.topic().partition(0), COMMIT))
                .all()
                .get();
        return group;
    }
}
