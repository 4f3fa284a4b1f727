package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.log.state.EpochEnd;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetForLeaderEpochRequest;
import io.millrace.protocol.message.OffsetForLeaderEpochRequest.OffsetForLeaderPartition;
import io.millrace.protocol.message.OffsetForLeaderEpochRequest.OffsetForLeaderTopic;
import io.millrace.protocol.message.OffsetForLeaderEpochResponse;
import io.millrace.protocol.message.OffsetForLeaderEpochResponse.EpochEndOffset;
import io.millrace.protocol.message.OffsetForLeaderEpochResponse.OffsetForLeaderTopicResult;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** OffsetForLeaderEpoch, by which a consumer checks its position after a change of leader. */
final class OffsetForLeaderEpochHandler
        implements ApiHandler<OffsetForLeaderEpochRequest, OffsetForLeaderEpochResponse> {
    private final Leaders leaders;

    @Inject
    OffsetForLeaderEpochHandler(Leaders leaders) {
        this.leaders = leaders;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.OFFSET_FOR_LEADER_EPOCH;
    }

    @Override
    public CompletableFuture<OffsetForLeaderEpochResponse> handle(
            OffsetForLeaderEpochRequest request, RequestContext context) {
        return CompletableFuture.completedFuture(new OffsetForLeaderEpochResponse()
                .topics(request.topics().stream().map(this::answer).toList()));
    }

    private OffsetForLeaderTopicResult answer(OffsetForLeaderTopic topic) {
        List<EpochEndOffset> partitions = topic.partitions().stream()
                .map(query -> answer(TopicRef.named(topic.topic()), query))
                .toList();
        return new OffsetForLeaderTopicResult().topic(topic.topic()).partitions(partitions);
    }

    private EpochEndOffset answer(TopicRef topic, OffsetForLeaderPartition query) {
        var answer = new EpochEndOffset().partition(query.partition());
        try {
            EpochEnd end = leaders.find(topic, query.partition(), query.currentLeaderEpoch())
                    .log()
                    .endOfEpoch(query.leaderEpoch());
            return answer.leaderEpoch(end.epoch()).endOffset(end.endOffset());
        } catch (ApiException refusal) {
            return answer.errorCode(refusal.error().code());
        }
    }
}
