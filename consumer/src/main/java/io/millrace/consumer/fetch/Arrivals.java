package io.millrace.consumer.fetch;

import io.millrace.client.Client;
import io.millrace.client.error.BrokerException;
import io.millrace.consumer.batch.Batches;
import io.millrace.consumer.fetch.FetchSettings.Isolation;
import io.millrace.consumer.fetch.state.FetchSession;
import io.millrace.consumer.fetch.state.FetchSession.Wish;
import io.millrace.consumer.fetch.state.Position.Gap;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.FetchResponse;
import io.millrace.protocol.message.FetchResponse.FetchableTopicResponse;
import io.millrace.protocol.message.FetchResponse.PartitionData;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** Sorts a fetch's response into the inbox and the positions. Runs on the I/O thread, under the consumer's lock. */
final class Arrivals {
    private final Client client;
    private final Monitor monitor;
    private final Feeds feeds;
    private final boolean readsCommitted;

    Arrivals(Client client, Monitor monitor, Feeds feeds, FetchSettings settings) {
        this.client = client;
        this.monitor = monitor;
        this.feeds = feeds;
        readsCommitted = settings.isolation() == Isolation.READ_COMMITTED;
    }

    /** Returns whether the response's buffer is held, in which case {@code onRelease} runs when that ends. */
    boolean accept(FetchResponse response, FetchSession session, Runnable onRelease) {
        Shipment shipment = null;
        for (FetchableTopicResponse topic : response.responses()) {
            for (PartitionData data : topic.partitions()) {
                Feed feed = stillWanting(session.wishFor(topic, data.partitionIndex()));
                if (feed == null || !isInOrder(feed, data) || data.records().sizeInBytes() == 0) {
                    continue;
                }
                ByteBuf bytes = ((BufferRecords) data.records()).bytes();
                var aborted = readsCommitted ? data.abortedTransactions() : null;
                Batches batches = new Batches(feed.partition, bytes.nioBuffer().slice(), aborted);
                if (batches.remainingBytes() > 0) {
                    shipment = shipment != null ? shipment : new Shipment(bytes, onRelease);
                    feeds.inbox.add(new Chunk(feed, batches, shipment));
                    feed.position.onFetched(new Place(batches.nextOffset(), batches.lastEpoch()));
                }
            }
        }
        return shipment != null;
    }

    /** Null if a seek, a revocation or the answer of a new leader came in between. */
    private @Nullable Feed stillWanting(@Nullable Wish wish) {
        Feed feed = wish == null ? null : feeds.find(wish.partition());
        return wish != null && feed != null && feed.position.isFetching(wish.from(), wish.version()) ? feed : null;
    }

    private boolean isInOrder(Feed feed, PartitionData data) {
        ErrorCode error = ErrorCode.byCode(data.errorCode());
        if (error == ErrorCode.OFFSET_OUT_OF_RANGE) {
            feed.position.onOutOfRange();
        } else if (error != ErrorCode.NONE) {
            client.cluster().refresh();
            if (!error.isRetriable()) {
                monitor.report(new BrokerException(feed.partition + " cannot be fetched", error, null));
            }
        } else if (data.divergingEpoch().endOffset() >= 0) {
            long sharedUntil = Math.min(
                    data.divergingEpoch().endOffset(), feed.position.fetched().offset());
            feed.position.stopAt(new Gap(Gap.Cause.TRUNCATED, sharedUntil));
        } else {
            boolean hasStable = readsCommitted && data.lastStableOffset() >= 0;
            feed.position.onEndOffset(hasStable ? data.lastStableOffset() : data.highWatermark());
            feed.retry.onSuccess();
            return true;
        }
        feed.retry.onFailure();
        return false;
    }
}
