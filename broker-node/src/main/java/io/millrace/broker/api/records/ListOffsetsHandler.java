package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.log.LogView;
import io.millrace.broker.log.segment.TimedOffset;
import io.millrace.broker.log.state.LeaderEpochs;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ListOffsetsRequest;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsPartition;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsTopic;
import io.millrace.protocol.message.ListOffsetsResponse;
import io.millrace.protocol.message.ListOffsetsResponse.ListOffsetsPartitionResponse;
import io.millrace.protocol.message.ListOffsetsResponse.ListOffsetsTopicResponse;
import io.millrace.protocol.record.BatchView;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** ListOffsets 1 to 11. All records are local, so the queries about tiered storage find none there. */
final class ListOffsetsHandler implements ApiHandler<ListOffsetsRequest, ListOffsetsResponse> {
    private static final long LATEST = -1;
    private static final long EARLIEST = -2;
    private static final long MAX_TIMESTAMP = -3;
    private static final long EARLIEST_LOCAL = -4;
    private static final long LATEST_TIERED = -5;
    private static final long EARLIEST_PENDING_UPLOAD = -6;
    private static final Map<Long, Integer> FIRST_VERSION_BY_QUERY = Map.of(
            LATEST, 1, EARLIEST, 1, MAX_TIMESTAMP, 7, EARLIEST_LOCAL, 8, LATEST_TIERED, 9, EARLIEST_PENDING_UPLOAD, 11);

    private final Leaders leaders;
    private final ColdReads coldReads;

    @Inject
    ListOffsetsHandler(Leaders leaders, ColdReads coldReads) {
        this.leaders = leaders;
        this.coldReads = coldReads;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.LIST_OFFSETS;
    }

    @Override
    public CompletableFuture<ListOffsetsResponse> handle(ListOffsetsRequest request, RequestContext context) {
        boolean readsRecords = request.topics().stream()
                .flatMap(topic -> topic.partitions().stream())
                .anyMatch(query -> query.timestamp() >= 0 || query.timestamp() == MAX_TIMESTAMP);
        return readsRecords
                ? coldReads.submit(() -> answer(request, context.version()))
                : CompletableFuture.completedFuture(answer(request, context.version()));
    }

    private ListOffsetsResponse answer(ListOffsetsRequest request, short version) {
        // A search can be long, so a request gets one for each partition at most.
        Map<String, Map<Integer, Integer>> timesNamed = new HashMap<>();
        for (ListOffsetsTopic topic : request.topics()) {
            Map<Integer, Integer> ofTopic = timesNamed.computeIfAbsent(topic.name(), name -> new HashMap<>());
            topic.partitions().forEach(query -> ofTopic.merge(query.partitionIndex(), 1, Integer::sum));
        }
        return new ListOffsetsResponse()
                .topics(request.topics().stream()
                        .map(topic -> answer(topic, timesNamed.getOrDefault(topic.name(), Map.of()), version))
                        .toList());
    }

    private ListOffsetsTopicResponse answer(ListOffsetsTopic topic, Map<Integer, Integer> timesNamed, short version) {
        List<ListOffsetsPartitionResponse> partitions = topic.partitions().stream()
                .map(query -> timesNamed.getOrDefault(query.partitionIndex(), 0) > 1
                        ? new ListOffsetsPartitionResponse()
                                .partitionIndex(query.partitionIndex())
                                .errorCode(ErrorCode.INVALID_REQUEST.code())
                        : answer(TopicRef.named(topic.name()), query, version))
                .toList();
        return new ListOffsetsTopicResponse().name(topic.name()).partitions(partitions);
    }

    private ListOffsetsPartitionResponse answer(TopicRef topic, ListOffsetsPartition query, short version) {
        var answer = new ListOffsetsPartitionResponse().partitionIndex(query.partitionIndex());
        if (query.timestamp() < 0
                && version < FIRST_VERSION_BY_QUERY.getOrDefault(query.timestamp(), Integer.MAX_VALUE)) {
            return answer.errorCode(ErrorCode.UNSUPPORTED_VERSION.code());
        }
        try {
            Partition partition = leaders.find(topic, query.partitionIndex(), query.currentLeaderEpoch());
            TimedOffset found = find(partition, query.timestamp());
            return found == null
                    ? answer
                    : answer.offset(found.offset())
                            .timestamp(found.timestamp())
                            .leaderEpoch(partition.log().epochOf(found.offset()));
        } catch (ApiException refusal) {
            return answer.errorCode(refusal.error().code());
        } catch (IOException fault) {
            return answer.errorCode(coldReads.report(fault).code());
        }
    }

    private static @Nullable TimedOffset find(Partition partition, long query) throws IOException {
        long highWatermark = partition.highWatermark();
        LogView log = partition.log().view();
        try {
            return find(log, highWatermark, query);
        } catch (IOException fault) {
            if (!partition.hasMovedOnFrom(log)) {
                throw fault;
            }
            partition.requireLeader(LeaderEpochs.NONE);
            return find(partition, query);
        }
    }

    private static @Nullable TimedOffset find(LogView log, long highWatermark, long query) throws IOException {
        if (query == LATEST) {
            return new TimedOffset(highWatermark, BatchView.NO_TIMESTAMP);
        } else if (query == EARLIEST || query == EARLIEST_LOCAL) {
            return new TimedOffset(log.startOffset(), BatchView.NO_TIMESTAMP);
        } else if (query == MAX_TIMESTAMP) {
            return log.latestByTimestamp(highWatermark);
        }
        return query >= 0 ? log.firstAtOrAfter(query, highWatermark) : null;
    }
}
