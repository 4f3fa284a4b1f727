package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.log.state.Appended;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.TopicRef;
import io.millrace.broker.runtime.Clock;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.message.ProduceRequest.PartitionProduceData;
import io.millrace.protocol.message.ProduceRequest.TopicProduceData;
import io.millrace.protocol.message.ProduceResponse;
import io.millrace.protocol.record.BatchValidator;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import jakarta.inject.Inject;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/**
 * Produce 3 to 13. Unlike in Kafka, acks=1 waits for the disk too. Versions 0 to 2 are advertised but refused:
 * librdkafka compresses only if it sees them.
 */
final class ProduceHandler implements ApiHandler<ProduceRequest, ProduceResponse> {
    private static final int FIRST_VERSION_WITH_BATCHES = 3;
    private static final int FIRST_VERSION_WITH_ZSTD = 7;
    private static final int FIRST_VERSION_BY_ID = 13;

    private final Leaders leaders;
    private final Clock clock;
    private final int maxInflatedBytes;
    private final Runnable commit;

    @SuppressWarnings("ThreadLocalUsage") // The limit is the node's, and the loops end with the node.
    private final ThreadLocal<BatchValidator> validators;

    @Inject
    ProduceHandler(Leaders leaders, LogStore store, Clock clock, RecordLimits limits) {
        this.leaders = leaders;
        this.clock = clock;
        this.maxInflatedBytes = limits.maxInflatedBytes();
        this.commit = store::commit;
        this.validators = ThreadLocal.withInitial(() -> new BatchValidator(limits.maxInflatedBytes()));
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.PRODUCE;
    }

    @Override
    public boolean isAnswered(ProduceRequest request) {
        return request.acks() != 0;
    }

    @Override
    public CompletableFuture<ProduceResponse> handle(ProduceRequest request, RequestContext context) {
        long nowMillis = clock.millis();
        BatchValidator validator = validators.get();
        long inflatedBefore = validator.inflatedBytes();
        var answer = new ProduceAnswer(isAnswered(request), context.version());
        for (TopicProduceData topic : request.topicData()) {
            var ref = new TopicRef(topic.name(), topic.topicId(), context.version() >= FIRST_VERSION_BY_ID);
            answer.beginTopic(ref);
            for (PartitionProduceData data : topic.partitionData()) {
                try {
                    requireServable(request.acks(), context.version());
                    requireWithinBudget(validator.inflatedBytes() - inflatedBefore);
                    Partition partition = leaders.findToWrite(ref, data.index());
                    answer.await(
                            data.index(), partition, append(validator, partition, data, context.version(), nowMillis));
                } catch (ApiException refusal) {
                    answer.refuse(data.index(), refusal);
                }
            }
        }
        // It runs after the loop has read from all its connections, so that they share one sync.
        context.peer().loop().execute(commit);
        return answer.whenComplete();
    }

    private static void requireServable(short acks, short version) {
        if (version < FIRST_VERSION_WITH_BATCHES) {
            throw new ApiException(ErrorCode.UNSUPPORTED_VERSION, "Records from before Kafka 0.11 are not accepted.");
        }
        if (acks < -1 || acks > 1) {
            throw new ApiException(ErrorCode.INVALID_REQUIRED_ACKS, "acks must be 0, 1 or -1, not " + acks + ".");
        }
    }

    /** Or one request of many small bombs could hold its event loop for minutes. */
    private void requireWithinBudget(long inflatedBytes) {
        if (inflatedBytes >= maxInflatedBytes) {
            throw new ApiException(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "The request holds more than %d bytes before compression. Send smaller requests."
                            .formatted(maxInflatedBytes));
        }
    }

    private CompletableFuture<Appended> append(
            BatchValidator validator, Partition partition, PartitionProduceData data, short version, long nowMillis) {
        ByteBuffer bytes = ((BufferRecords) data.records()).bytes().nioBuffer();
        if (version < FIRST_VERSION_WITH_ZSTD && isZstd(bytes)) {
            throw new ApiException(
                    ErrorCode.UNSUPPORTED_COMPRESSION_TYPE, "zstd needs version 7 of Produce or a later one.");
        }
        BatchView batch = validator.validate(bytes, partition.settings().batchRules(), nowMillis);
        if (batch.isTransactional()) {
            throw new ApiException(ErrorCode.INVALID_TXN_STATE, "This node does not support transactions.");
        }
        return partition.append(batch, nowMillis);
    }

    private static boolean isZstd(ByteBuffer bytes) {
        return bytes.remaining() >= BatchView.HEADER_BYTES
                && new BatchView().wrap(bytes, bytes.position()).compression() == Compression.ZSTD;
    }
}
