package io.millrace.consumer.group.state;

import static java.util.Objects.requireNonNull;

import io.millrace.consumer.wire.ByTopic;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.millrace.protocol.message.OffsetCommitResponse;
import io.millrace.protocol.message.OffsetFetchRequest;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopic;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.millrace.protocol.message.OffsetFetchResponse;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes and reads the messages about committed offsets, in the shapes of all their versions. */
public final class OffsetMessages {
    /** @param offset means "no commit" when empty only if there is no error */
    public record Committed(ErrorCode error, Optional<OffsetAndMetadata> offset) {
        public static final Committed UNANSWERED = new Committed(ErrorCode.UNSTABLE_OFFSET_COMMIT, Optional.empty());

        public boolean isWorthAskingAgain() {
            return error.isRetriable() || error == ErrorCode.STALE_MEMBER_EPOCH || error == ErrorCode.UNKNOWN_MEMBER_ID;
        }
    }

    private OffsetMessages() {}

    public static OffsetCommitRequest commit(
            String groupId, Identity identity, Map<TopicPartition, OffsetAndMetadata> offsets) {
        return new OffsetCommitRequest()
                .groupId(groupId)
                .memberId(identity.memberId())
                .generationIdOrMemberEpoch(identity.epoch())
                .topics(ByTopic.group(
                        offsets.keySet(),
                        partition -> entry(partition, requireNonNull(offsets.get(partition))),
                        (name, entries) ->
                                new OffsetCommitRequestTopic().name(name).partitions(entries)));
    }

    /** Only of the partitions that have one. */
    public static Map<TopicPartition, ErrorCode> errors(OffsetCommitResponse response) {
        Map<TopicPartition, ErrorCode> errors = new HashMap<>();
        for (var topic : response.topics()) {
            for (var each : topic.partitions()) {
                errors.put(new TopicPartition(topic.name(), each.partitionIndex()), ErrorCode.byCode(each.errorCode()));
            }
        }
        errors.values().removeIf(error -> error == ErrorCode.NONE);
        return errors;
    }

    /** Waits out an open transaction's offsets, lest its records be read twice. */
    public static OffsetFetchRequest fetch(String groupId, Set<TopicPartition> partitions) {
        List<OffsetFetchRequestTopic> topics = ByTopic.group(
                partitions,
                TopicPartition::partition,
                (name, indexes) -> new OffsetFetchRequestTopic().name(name).partitionIndexes(indexes));
        var group = new OffsetFetchRequestGroup()
                .groupId(groupId)
                .topics(topics.stream()
                        .map(topic -> new OffsetFetchRequestTopics()
                                .name(topic.name())
                                .partitionIndexes(topic.partitionIndexes()))
                        .toList());
        return new OffsetFetchRequest()
                .requireStable(true)
                .groupId(groupId)
                .topics(topics)
                .groups(List.of(group));
    }

    /** An error of the whole group counts for every partition that was asked about, whatever its own entry says. */
    public static Map<TopicPartition, Committed> committed(OffsetFetchResponse response, Set<TopicPartition> asked) {
        Map<TopicPartition, Committed> answers = new HashMap<>();
        short groupError = response.errorCode();
        for (var topic : response.topics()) {
            topic.partitions()
                    .forEach(each -> answers.put(
                            new TopicPartition(topic.name(), each.partitionIndex()),
                            answer(
                                    each.errorCode(),
                                    each.committedOffset(),
                                    each.committedLeaderEpoch(),
                                    each.metadata())));
        }
        for (var group : response.groups()) {
            groupError = group.errorCode();
            for (var topic : group.topics()) {
                topic.partitions()
                        .forEach(each -> answers.put(
                                new TopicPartition(topic.name(), each.partitionIndex()),
                                answer(
                                        each.errorCode(),
                                        each.committedOffset(),
                                        each.committedLeaderEpoch(),
                                        each.metadata())));
            }
        }
        if (groupError != ErrorCode.NONE.code()) {
            Committed failure = new Committed(ErrorCode.byCode(groupError), Optional.empty());
            asked.forEach(partition -> answers.put(partition, failure));
        }
        return answers;
    }

    private static OffsetCommitRequestPartition entry(TopicPartition partition, OffsetAndMetadata offset) {
        return new OffsetCommitRequestPartition()
                .partitionIndex(partition.partition())
                .committedOffset(offset.offset())
                .committedLeaderEpoch(offset.leaderEpoch().orElse(-1))
                .committedMetadata(offset.metadata());
    }

    private static Committed answer(short error, long offset, int epoch, @Nullable String metadata) {
        return new Committed(
                ErrorCode.byCode(error),
                offset < 0
                        ? Optional.empty()
                        : Optional.of(new OffsetAndMetadata(offset, Optional.of(epoch), metadata)));
    }
}
