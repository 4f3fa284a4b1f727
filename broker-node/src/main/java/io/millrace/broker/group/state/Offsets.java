package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.OffsetValue;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.millrace.protocol.message.OffsetCommitResponse;
import io.millrace.protocol.message.OffsetCommitResponse.OffsetCommitResponsePartition;
import io.millrace.protocol.message.OffsetCommitResponse.OffsetCommitResponseTopic;
import io.millrace.protocol.message.OffsetDeleteRequest;
import io.millrace.protocol.message.OffsetDeleteRequest.OffsetDeleteRequestTopic;
import io.millrace.protocol.message.OffsetDeleteResponse;
import io.millrace.protocol.message.OffsetDeleteResponse.OffsetDeleteResponsePartition;
import io.millrace.protocol.message.OffsetDeleteResponse.OffsetDeleteResponseTopic;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponsePartitions;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseTopics;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Commits, fetches and deletes the offsets of groups. */
public final class Offsets {
    public static final long NO_COMMIT = -1;

    private static final int FIRST_VERSION_BY_ID = 10;

    /** An idle consumer repeats its commit. That is written again only after this part of the retention. */
    private static final int REWRITES_PER_RETENTION = 1000;

    private final GroupTable table;
    private final GroupSettings settings;
    private final ClusterView view;
    private final SubscribedTopics topics;

    Offsets(GroupTable table, GroupSettings settings, ClusterView view, SubscribedTopics topics) {
        this.table = table;
        this.settings = settings;
        this.view = view;
        this.topics = topics;
    }

    public OffsetCommitResponse commit(OffsetCommitRequest request, short version, Step<GroupRecord> step) {
        Group group = table.open(request.groupId(), step.nowMillis());
        Consumer<TopicPartition> fence = CommitFence.admit(group, request, version, step.nowMillis());
        boolean isById = version >= FIRST_VERSION_BY_ID;
        GroupMemory memory = table.memory();
        if (!group.exists()) {
            memory.requireRoomForNewcomer();
        }
        long bytesBefore = memory.bytes();
        OffsetCommitResponse response = answerEach(request, (named, wanted) -> {
            Topic topic = isById ? view.topic(named.topicId()) : view.topic(named.name());
            if (topic == null || !has(topic, wanted.partitionIndex())) {
                return topic == null && isById ? ErrorCode.UNKNOWN_TOPIC_ID : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
            }
            String metadata = Objects.requireNonNullElse(wanted.committedMetadata(), "");
            if (ByteBufUtil.utf8Bytes(metadata) > settings.maxOffsetMetadataBytes()) {
                return ErrorCode.OFFSET_METADATA_TOO_LARGE;
            }
            var partition = new TopicPartition(topic.id(), wanted.partitionIndex());
            fence.accept(partition);
            var commit = new OffsetValue()
                    .offset(wanted.committedOffset())
                    .leaderEpoch(wanted.committedLeaderEpoch())
                    .metadata(metadata)
                    .commitMillis(step.wallMillis())
                    .retentionMillis(request.retentionTimeMs());
            if (!repeats(commit, group.offsets().get(partition))) {
                step.write(new GroupRecord.OfOffset(group.id(), partition, commit));
            }
            return ErrorCode.NONE;
        });
        memory.requireRoomIfGrownFrom(bytesBefore);
        return response;
    }

    /** The response that gives each partition of a request the outcome that a function returns for it. */
    public static OffsetCommitResponse answerEach(
            OffsetCommitRequest request,
            BiFunction<OffsetCommitRequestTopic, OffsetCommitRequestPartition, ErrorCode> outcome) {
        List<OffsetCommitResponseTopic> answered =
                new ArrayList<>(request.topics().size());
        for (OffsetCommitRequestTopic topic : request.topics()) {
            List<OffsetCommitResponsePartition> partitions =
                    new ArrayList<>(topic.partitions().size());
            for (OffsetCommitRequestPartition partition : topic.partitions()) {
                partitions.add(new OffsetCommitResponsePartition()
                        .partitionIndex(partition.partitionIndex())
                        .errorCode(outcome.apply(topic, partition).code()));
            }
            answered.add(new OffsetCommitResponseTopic()
                    .name(topic.name())
                    .topicId(topic.topicId())
                    .partitions(partitions));
        }
        return new OffsetCommitResponse().topics(answered);
    }

    private boolean repeats(OffsetValue commit, @Nullable OffsetValue old) {
        return old != null
                && old.offset() == commit.offset()
                && old.leaderEpoch() == commit.leaderEpoch()
                && old.metadata().equals(commit.metadata())
                && old.retentionMillis() == commit.retentionMillis()
                && commit.commitMillis() - old.commitMillis()
                        < OffsetExpiry.retentionOf(old, settings) / REWRITES_PER_RETENTION;
    }

    private static boolean has(Topic topic, int index) {
        return index >= 0 && index < topic.partitions().size();
    }

    /** A commit that is asked for twice is given once, so that a small request cannot cause a huge response. */
    public List<OffsetFetchResponseTopics> fetch(OffsetFetchRequestGroup request, short version) {
        Group group = table.find(request.groupId());
        if (group != null) {
            CommitFence.admitFetch(group, request.memberId(), request.memberEpoch());
        }
        Map<TopicPartition, OffsetValue> commits = group == null ? Map.of() : group.offsets();
        List<OffsetFetchRequestTopics> wanted = request.topics();
        if (wanted == null) {
            return fetchAll(commits);
        }
        boolean isById = version >= FIRST_VERSION_BY_ID;
        Set<TopicPartition> given = new HashSet<>();
        List<OffsetFetchResponseTopics> answered = new ArrayList<>();
        for (OffsetFetchRequestTopics named : wanted) {
            Topic topic = isById ? view.topic(named.topicId()) : view.topic(named.name());
            ErrorCode error = topic == null && isById ? ErrorCode.UNKNOWN_TOPIC_ID : ErrorCode.NONE;
            List<OffsetFetchResponsePartitions> partitions = new ArrayList<>();
            for (int index : named.partitionIndexes()) {
                var partition = new TopicPartition(topic == null ? Defaults.ZERO_UUID : topic.id(), index);
                OffsetValue commit = commits.get(partition);
                if (commit == null || given.add(partition)) {
                    partitions.add(fetched(index, commit).errorCode(error.code()));
                }
            }
            answered.add(new OffsetFetchResponseTopics()
                    .name(named.name())
                    .topicId(named.topicId())
                    .partitions(partitions));
        }
        return answered;
    }

    private List<OffsetFetchResponseTopics> fetchAll(Map<TopicPartition, OffsetValue> commits) {
        return TopicPartition.byExistingTopic(
                new TreeSet<>(commits.keySet()),
                view,
                (topic, indexes) -> new OffsetFetchResponseTopics()
                        .name(topic.name())
                        .topicId(topic.id())
                        .partitions(indexes.stream()
                                .map(index -> fetched(index, commits.get(new TopicPartition(topic.id(), index))))
                                .toList()));
    }

    private static OffsetFetchResponsePartitions fetched(int index, @Nullable OffsetValue commit) {
        var answer = new OffsetFetchResponsePartitions().partitionIndex(index);
        return commit == null
                ? answer.committedOffset(NO_COMMIT).metadata("")
                : answer.committedOffset(commit.offset())
                        .committedLeaderEpoch(commit.leaderEpoch())
                        .metadata(commit.metadata());
    }

    public OffsetDeleteResponse delete(OffsetDeleteRequest request, Step<GroupRecord> step) {
        Group group = table.require(request.groupId());
        if (!group.members().isEmpty() && !group.header().protocolType().equals(ConsumerBytes.PROTOCOL_TYPE)) {
            throw new ApiException(ErrorCode.NON_EMPTY_GROUP, "The group has members. Stop them first.");
        }
        Predicate<UUID> isInUse = topics.inUseBy(group);
        List<OffsetDeleteResponseTopic> answered = new ArrayList<>();
        for (OffsetDeleteRequestTopic named : request.topics()) {
            Topic topic = view.topic(named.name());
            List<OffsetDeleteResponsePartition> partitions = new ArrayList<>();
            for (var wanted : named.partitions()) {
                ErrorCode error = ErrorCode.NONE;
                if (topic == null || !has(topic, wanted.partitionIndex())) {
                    error = ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
                } else if (isInUse.test(topic.id())) {
                    error = ErrorCode.GROUP_SUBSCRIBED_TO_TOPIC;
                } else {
                    group.removeOffset(new TopicPartition(topic.id(), wanted.partitionIndex()), step);
                }
                partitions.add(new OffsetDeleteResponsePartition()
                        .partitionIndex(wanted.partitionIndex())
                        .errorCode(error.code()));
            }
            answered.add(new OffsetDeleteResponseTopic().name(named.name()).partitions(partitions));
        }
        return new OffsetDeleteResponse().topics(answered);
    }
}
