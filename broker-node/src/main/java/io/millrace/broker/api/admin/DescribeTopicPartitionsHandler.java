package io.millrace.broker.api.admin;

import static java.util.stream.Collectors.toCollection;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest.Cursor;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest.TopicRequest;
import io.millrace.protocol.message.DescribeTopicPartitionsResponse;
import io.millrace.protocol.message.DescribeTopicPartitionsResponse.DescribeTopicPartitionsResponsePartition;
import io.millrace.protocol.message.DescribeTopicPartitionsResponse.DescribeTopicPartitionsResponseTopic;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * DescribeTopicPartitions, version 0. Answers in pages of at most 2,000 partitions, in order of topic name.
 *
 * <p>Unlike Kafka: the lists of eligible leaders are always empty.
 */
final class DescribeTopicPartitionsHandler
        implements ApiHandler<DescribeTopicPartitionsRequest, DescribeTopicPartitionsResponse> {
    private static final int MAX_PAGE_PARTITIONS = 2000;

    private final ClusterView view;

    @Inject
    DescribeTopicPartitionsHandler(ClusterView view) {
        this.view = view;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DESCRIBE_TOPIC_PARTITIONS;
    }

    @Override
    public CompletableFuture<DescribeTopicPartitionsResponse> handle(
            DescribeTopicPartitionsRequest request, RequestContext context) {
        SortedSet<String> named =
                request.topics().stream().map(TopicRequest::name).collect(toCollection(TreeSet::new));
        Cursor cursor = request.cursor();
        if (cursor != null
                && (cursor.partitionIndex() < 0 || !(named.isEmpty() || named.contains(cursor.topicName())))) {
            return CompletableFuture.completedFuture(new DescribeTopicPartitionsResponse()
                    .topics(named.stream()
                            .map(name -> refused(name, ErrorCode.INVALID_REQUEST))
                            .toList()));
        }
        int limit = Math.max(1, Math.min(request.responsePartitionLimit(), MAX_PAGE_PARTITIONS));
        return CompletableFuture.completedFuture(page(named, cursor == null ? new Cursor() : cursor, limit));
    }

    /** @param named empty for all topics */
    private DescribeTopicPartitionsResponse page(SortedSet<String> named, Cursor start, int limit) {
        Iterator<String> names = named.isEmpty()
                ? view.topicsFrom(start.topicName()).stream().map(Topic::name).iterator()
                : named.tailSet(start.topicName()).iterator();
        List<DescribeTopicPartitionsResponseTopic> topics = new ArrayList<>();
        var response = new DescribeTopicPartitionsResponse().topics(topics);
        int room = limit;
        while (names.hasNext()) {
            String name = names.next();
            Topic topic = view.topic(name);
            if (topic == null) {
                if (!named.isEmpty()) {
                    topics.add(refused(name, TopicNames.errorIfMissing(name)));
                }
                continue;
            }
            int count = topic.partitions().size();
            int from = name.equals(start.topicName()) ? Math.min(start.partitionIndex(), count) : 0;
            int to = Math.min(count, from + room);
            if (room > 0) {
                topics.add(describe(topic, from, to));
            }
            if (to < count) {
                return response.nextCursor(new DescribeTopicPartitionsResponse.Cursor()
                        .topicName(name)
                        .partitionIndex(to));
            }
            room -= to - from;
        }
        return response;
    }

    private static DescribeTopicPartitionsResponseTopic describe(Topic topic, int from, int to) {
        return new DescribeTopicPartitionsResponseTopic()
                .name(topic.name())
                .topicId(topic.id())
                .isInternal(TopicNames.isInternal(topic.name()))
                .topicAuthorizedOperations(AuthorizedOperations.ON_TOPIC)
                .partitions(IntStream.range(from, to)
                        .mapToObj(index -> describe(index, topic.partitions().get(index)))
                        .toList());
    }

    private static DescribeTopicPartitionsResponsePartition describe(int index, PartitionState state) {
        return new DescribeTopicPartitionsResponsePartition()
                .partitionIndex(index)
                .leaderId(state.leader())
                .leaderEpoch(state.leaderEpoch())
                .replicaNodes(state.replicas())
                .isrNodes(state.isr())
                .eligibleLeaderReplicas(List.of())
                .lastKnownElr(List.of());
    }

    private static DescribeTopicPartitionsResponseTopic refused(String name, ErrorCode error) {
        return new DescribeTopicPartitionsResponseTopic().name(name).errorCode(error.code());
    }
}
