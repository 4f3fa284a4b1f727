package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DeleteRecordsRequest;
import io.millrace.protocol.message.DeleteRecordsRequest.DeleteRecordsPartition;
import io.millrace.protocol.message.DeleteRecordsRequest.DeleteRecordsTopic;
import io.millrace.protocol.message.DeleteRecordsResponse;
import io.millrace.protocol.message.DeleteRecordsResponse.DeleteRecordsPartitionResult;
import io.millrace.protocol.message.DeleteRecordsResponse.DeleteRecordsTopicResult;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** DeleteRecords 0 to 2. It answers once the new start offset is as durable as a record. */
final class DeleteRecordsHandler implements ApiHandler<DeleteRecordsRequest, DeleteRecordsResponse> {
    private static final long UP_TO_HIGH_WATERMARK = -1;

    private final Leaders leaders;

    @Inject
    DeleteRecordsHandler(Leaders leaders) {
        this.leaders = leaders;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DELETE_RECORDS;
    }

    @Override
    public CompletableFuture<DeleteRecordsResponse> handle(DeleteRecordsRequest request, RequestContext context) {
        List<DeleteRecordsTopicResult> topics = new ArrayList<>();
        List<CompletableFuture<?>> deletions = new ArrayList<>();
        for (DeleteRecordsTopic topic : request.topics()) {
            List<DeleteRecordsPartitionResult> results = new ArrayList<>();
            for (DeleteRecordsPartition wanted : topic.partitions()) {
                var result = new DeleteRecordsPartitionResult().partitionIndex(wanted.partitionIndex());
                try {
                    deletions.add(delete(TopicRef.named(topic.name()), wanted).thenAccept(result::lowWatermark));
                } catch (ApiException refusal) {
                    result.errorCode(refusal.error().code()).lowWatermark(-1);
                }
                results.add(result);
            }
            topics.add(new DeleteRecordsTopicResult().name(topic.name()).partitions(results));
        }
        return CompletableFuture.allOf(deletions.toArray(CompletableFuture<?>[]::new))
                .thenApply(ignored -> new DeleteRecordsResponse().topics(topics));
    }

    private CompletableFuture<Long> delete(TopicRef topic, DeleteRecordsPartition wanted) {
        Partition partition = leaders.findToWrite(topic, wanted.partitionIndex());
        if (partition.settings().compacts() && !partition.settings().deletesOldRecords()) {
            throw new ApiException(
                    ErrorCode.POLICY_VIOLATION, "The topic's cleanup.policy is compact, without delete.");
        }
        return partition.deleteBefore(
                wanted.offset() == UP_TO_HIGH_WATERMARK ? partition.highWatermark() : wanted.offset());
    }
}
