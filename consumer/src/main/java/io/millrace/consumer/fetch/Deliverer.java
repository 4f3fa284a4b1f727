package io.millrace.consumer.fetch;

import io.millrace.consumer.batch.BatchReader;
import io.millrace.consumer.batch.RecordView;
import io.millrace.consumer.error.CorruptRecordException;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.consumer.runtime.Monitor;
import java.util.function.Consumer;

/** Walks through what was fetched, and moves the positions along. Owned by the thread that polls. */
public final class Deliverer {
    private final Monitor monitor;
    private final Feeds feeds;
    private final BatchReader reader;

    public Deliverer(Monitor monitor, Feeds feeds, FetchSettings settings) {
        this.monitor = monitor;
        this.feeds = feeds;
        reader = new BatchReader(settings.maxInflatedBytes(), settings.checksChecksums());
    }

    /** Visits records that are at hand, without the lock, and returns how many. */
    public int deliver(int maxRecords, Consumer<? super RecordView> visitor) {
        int count = 0;
        while (true) {
            Chunk chunk;
            long fromOffset;
            synchronized (monitor) {
                chunk = feeds.inbox.first();
                if (chunk == null || count == maxRecords) {
                    return count;
                }
                fromOffset = chunk.feed.position.offset();
            }
            count += read(chunk, fromOffset, maxRecords - count, visitor);
        }
    }

    private int read(Chunk chunk, long fromOffset, int maxRecords, Consumer<? super RecordView> visitor) {
        boolean isDamaged = false;
        try {
            return reader.read(chunk.batches, fromOffset, maxRecords, visitor);
        } catch (CorruptRecordException e) {
            isDamaged = true;
            throw e;
        } finally {
            synchronized (monitor) {
                // Stale only if the I/O thread restarted the partition while its last, empty batches were read.
                if (!chunk.isStale()) {
                    feeds.onDelivered(chunk.feed, new Place(reader.nextOffset(), reader.epoch()));
                    if (isDamaged) {
                        chunk.feed.position.refetch();
                    }
                }
            }
        }
    }
}
