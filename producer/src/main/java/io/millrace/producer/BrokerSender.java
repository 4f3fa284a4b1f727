package io.millrace.producer;

import io.millrace.client.config.Address;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.BrokerLink;
import io.millrace.protocol.message.ApiKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to send to one broker, and packs the batches of all its partitions into one request. Partitions take
 * turns when a request cannot hold all. Owned by the I/O thread, except {@link #expectsPass}.
 */
final class BrokerSender {
    /** The first with zstd, and that of Kafka 2.1. */
    private static final int LOWEST_VERSION = 7;

    /** The last that names topics. */
    private static final int HIGHEST_VERSION = 12;

    /** A request of this size shows traffic that gains more from batching than from leaving at once. */
    private static final int BULK_BYTES = 16 << 10;

    private final Shared shared;
    private final ProducerSettings settings;
    private final BrokerLink link;
    private final Consumer<PartitionSender> review;
    private final Predicate<PartitionSender> canSend;
    private final Deque<PartitionSender> line = new ArrayDeque<>();
    private long dueNanos;
    private long bulkUntilNanos = System.nanoTime();
    private volatile boolean expectsPass;

    /** @param canSend asked again at the last moment, since a response may have changed the answer */
    BrokerSender(Shared shared, BrokerLink link, Consumer<PartitionSender> review, Predicate<PartitionSender> canSend) {
        this.shared = shared;
        this.settings = shared.settings;
        this.link = link;
        this.review = review;
        this.canSend = canSend;
    }

    /** From any thread. Whether batches already wait here, so that one more need not wake the I/O thread. */
    boolean expectsPass() {
        return expectsPass;
    }

    Address address() {
        return link.address();
    }

    @Nullable
    MillraceException lastFailure() {
        return link.lastFailure();
    }

    /** Puts a partition in line, to leave by a time at the latest. */
    void offer(PartitionSender partition, long latestNanos) {
        if (line.isEmpty() || latestNanos - dueNanos < 0) {
            dueNanos = latestNanos;
        }
        if (!partition.offered) {
            partition.offered = true;
            line.add(partition);
        }
    }

    void clear() {
        while (!line.isEmpty()) {
            line.remove().offered = false;
        }
    }

    /** @param hurried whether nothing may linger */
    void poll(long nowNanos, boolean hurried) {
        while (!line.isEmpty()
                && link.ready(nowNanos)
                && link.inFlight() < settings.maxInFlight()
                && (hurried || isTime(nowNanos))) {
            sendRequest(nowNanos);
        }
        if (!line.isEmpty() && link.lastFailure() != null) {
            shared.client.cluster().refresh();
        }
        expectsPass = !line.isEmpty();
    }

    private boolean isTime(long nowNanos) {
        boolean quiet = settings.eager() && link.inFlight() == 0 && nowNanos - bulkUntilNanos >= 0;
        return quiet || shared.client.io().isDue(dueNanos, nowNanos);
    }

    private void sendRequest(long nowNanos) {
        short version = link.version(ApiKey.PRODUCE, LOWEST_VERSION, HIGHEST_VERSION);
        Shipment shipment = new Shipment(shared, link.address(), review);
        while (!line.isEmpty()) {
            PartitionSender partition = line.element();
            if (version == BrokerLink.UNSUPPORTED) {
                while (partition.oldest() != null) {
                    partition.failOldest(link.unsupported(ApiKey.PRODUCE));
                }
            } else if (canSend.test(partition) && !pack(partition, shipment) && shipment.sizeInBytes() > 0) {
                break;
            }
            line.remove().offered = false;
        }
        if (shipment.sizeInBytes() > 0) {
            bulkUntilNanos = nowNanos + (shipment.sizeInBytes() >= BULK_BYTES ? settings.lingerNanos() : 0);
            shipment.send(link, version);
        }
    }

    private boolean pack(PartitionSender partition, Shipment shipment) {
        int usedBytes = shipment.sizeInBytes();
        Outbox.Entry<Batch> entry =
                partition.take(usedBytes == 0 ? Integer.MAX_VALUE : settings.maxRequestBytes() - usedBytes);
        if (entry != null) {
            shipment.add(partition, entry);
        }
        return entry != null;
    }
}
