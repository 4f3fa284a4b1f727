package io.millrace.broker.api.records;

import io.millrace.broker.log.state.Appended;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ProduceResponse;
import io.millrace.protocol.message.ProduceResponse.PartitionProduceResponse;
import io.millrace.protocol.message.ProduceResponse.TopicProduceResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gathers the outcome of each partition of one Produce request. Built on the event loop, completed on any thread. */
final class ProduceAnswer {
    private static final int FIRST_VERSION_WITH_STORAGE_ERROR = 4;

    private final boolean isAnswered;
    private final short version;
    private final List<TopicProduceResponse> topics = new ArrayList<>(1);
    private final CompletableFuture<ProduceResponse> response = new CompletableFuture<>();
    private final AtomicInteger outstanding = new AtomicInteger(1); // The one is the request's own reading.
    private List<PartitionProduceResponse> partitions = List.of();
    private volatile @Nullable ApiException failure;

    ProduceAnswer(boolean isAnswered, short version) {
        this.isAnswered = isAnswered;
        this.version = version;
    }

    void beginTopic(TopicRef topic) {
        partitions = new ArrayList<>();
        topics.add(new TopicProduceResponse()
                .name(topic.name())
                .topicId(topic.id())
                .partitionResponses(partitions));
    }

    void await(int index, Partition partition, CompletableFuture<Appended> committed) {
        PartitionProduceResponse outcome = add(index);
        outstanding.incrementAndGet();
        var unused = committed.whenComplete((appended, error) -> {
            if (error == null) {
                outcome.baseOffset(appended.baseOffset())
                        .logAppendTimeMs(appended.logAppendTime())
                        .logStartOffset(partition.log().view().startOffset());
            } else {
                fail(outcome, (ApiException) error);
            }
            countDown();
        });
    }

    void refuse(int index, ApiException refusal) {
        fail(add(index), refusal);
    }

    private PartitionProduceResponse add(int index) {
        var outcome = new PartitionProduceResponse().index(index);
        partitions.add(outcome);
        return outcome;
    }

    private void fail(PartitionProduceResponse outcome, ApiException cause) {
        // An older client would give up on a code that it does not know, where it should retry.
        ErrorCode error = cause.error() == ErrorCode.KAFKA_STORAGE_ERROR && version < FIRST_VERSION_WITH_STORAGE_ERROR
                ? ErrorCode.NOT_LEADER_OR_FOLLOWER
                : cause.error();
        outcome.errorCode(error.code()).errorMessage(cause.getMessage()).baseOffset(-1);
        failure = cause;
    }

    /** Call once, after the last partition. */
    CompletableFuture<ProduceResponse> whenComplete() {
        countDown();
        return response;
    }

    private void countDown() {
        if (outstanding.decrementAndGet() > 0) {
            return;
        }
        ApiException cause = failure;
        if (cause != null && !isAnswered) {
            // Closing the connection is the only way to tell this client.
            response.completeExceptionally(
                    new ApiException(cause.error(), "a Produce with acks=0 failed. " + cause.getMessage()));
        } else {
            response.complete(new ProduceResponse().responses(topics));
        }
    }
}
