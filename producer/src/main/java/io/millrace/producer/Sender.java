package io.millrace.producer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.error.MillraceException;
import io.millrace.client.error.TimeoutException;
import io.millrace.client.network.Agent;
import io.millrace.client.network.IoThread;
import io.millrace.core.OneLine;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The producer's part of the I/O thread. It looks at a partition only when something has happened to it, so a pass
 * costs nothing for those that are idle or in flight.
 */
final class Sender implements Agent {
    private final Shared shared;
    private final IoThread io;
    private final Accumulator accumulator;
    private final CallbackSends callbackSends;
    private final Runnable afterStop;
    private final Routes routes;
    private final ProducerIds ids;

    /** Partitions that wait for a leader, a producer id or the end of a back-off. */
    private final Set<PartitionSender> stalled = new LinkedHashSet<>();

    private long nowNanos = System.nanoTime();
    private long nextExpiryNanos;
    private boolean closing;
    private long closeByNanos;

    Sender(Shared shared, Accumulator accumulator, CallbackSends callbackSends, Runnable afterStop) {
        this.shared = shared;
        this.io = shared.client.io();
        this.accumulator = accumulator;
        this.callbackSends = callbackSends;
        this.afterStop = afterStop;
        routes = new Routes(
                shared,
                accumulator,
                link -> new BrokerSender(shared, link, this::review, partition -> sendable(partition) != null));
        ids = new ProducerIds(shared.client, shared.settings.idempotent());
        nextExpiryNanos = nowNanos + shared.settings.deliveryTimeoutNanos();
    }

    /** Stops the client when every record has its outcome, or at a time. Call it after new records are refused. */
    void closeBy(long deadlineNanos) {
        if (!closing || deadlineNanos - closeByNanos < 0) {
            closeByNanos = deadlineNanos;
        }
        closing = true;
        accumulator.topics().forEach(Topic::wakeWaiting);
    }

    @Override
    public void poll(long passNanos) {
        nowNanos = passNanos;
        if (routes.poll(nowNanos)) {
            partitions().forEach(this::review);
        }
        callbackSends.poll(nowNanos, routes::ask);
        for (PartitionSender partition = shared.changed.poll(); partition != null; partition = shared.changed.poll()) {
            topicOf(partition).used = true;
            review(partition);
        }
        if (!stalled.isEmpty()) {
            List<PartitionSender> again = List.copyOf(stalled);
            stalled.clear();
            again.forEach(this::review);
        }
        if (nowNanos - nextExpiryNanos >= 0) {
            expire();
        }
        ids.poll(nowNanos);
        sendToBrokers();
        io.wakeUpAt(nextExpiryNanos);
        if (closing && (io.isDue(closeByNanos, nowNanos) || isDrained())) {
            io.stop(new MillraceException("The producer is closed."));
        }
    }

    @Override
    public void stop(MillraceException cause) {
        shared.refuseNewRecords();
        var unsent = new MillraceException(cause.getMessage() + " The record was not sent.", cause);
        var unanswered =
                new MillraceException(cause.getMessage() + " The record was sent, and may have been written.", cause);
        partitions().forEach(partition -> {
            while (partition.oldest() != null) {
                partition.failOldest(partition.hasSentOldest() ? unanswered : unsent);
            }
        });
        callbackSends.failAll(unsent);
        accumulator.topics().forEach(Topic::wakeWaiting);
        shared.pool.close();
        afterStop.run();
    }

    private void sendToBrokers() {
        // Records from callbacks may wait for memory, as threads do.
        boolean pressed = !callbackSends.isEmpty();
        for (BrokerSender broker : routes.brokers()) {
            broker.poll(nowNanos, pressed || shared.isHurried());
        }
        // A sending thread may have counted on a pass that a broker's sender no longer expects.
        if (!shared.changed.isEmpty()) {
            io.wakeUp();
        }
    }

    /** Puts a partition where it belongs now: in its leader's line, among the stalled, or nowhere. */
    private void review(PartitionSender partition) {
        Batch oldest = partition.oldest();
        if (oldest == null) {
            return;
        }
        if (expiryOf(oldest) - nextExpiryNanos < 0) {
            nextExpiryNanos = expiryOf(oldest);
        }
        Batch next = sendable(partition);
        if (next != null) {
            long dueNanos = next.createdNanos() + (partition.mayLinger() ? shared.settings.lingerNanos() : 0);
            requireNonNull(partition.leader()).offer(partition, dueNanos);
        }
    }

    /** The batch that could leave now, if any. Sees to whatever the partition lacks. */
    private @Nullable Batch sendable(PartitionSender partition) {
        Batch next = partition.next(nowNanos);
        if (next == null) {
            return null;
        }
        MillraceException obstacle = null;
        if (partition.leader() == null) {
            routes.ask(topicOf(partition));
            obstacle = topicOf(partition).failure();
        } else if (!partition.prepare(ids.granted())) {
            ids.requestNew();
            obstacle = ids.lastFailure();
        } else if (!partition.isBackingOff(nowNanos)) {
            return next;
        }
        stalled.add(partition);
        if (obstacle != null && !obstacle.isRetriable() && io.stopCause() == null) {
            partition.failOldest(obstacle);
            io.wakeUp();
        }
        return null;
    }

    private void expire() {
        nextExpiryNanos = nowNanos + shared.settings.deliveryTimeoutNanos();
        partitions().forEach(partition -> {
            for (Batch oldest = partition.oldest();
                    oldest != null && nowNanos - expiryOf(oldest) >= 0;
                    oldest = partition.oldest()) {
                partition.failOldest(expired(partition));
            }
            review(partition);
        });
        io.wakeUp(); // The memory may be what a callback's record waits for.
    }

    private TimeoutException expired(PartitionSender partition) {
        BrokerSender leader = partition.leader();
        MillraceException obstacle = Stream.of(
                        leader == null ? topicOf(partition).failure() : leader.lastFailure(),
                        partition.lastFailure(),
                        shared.client.cluster().lastFailure(),
                        ids.lastFailure())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new TimeoutException(
                "A record for %s was not acknowledged by %s within %d ms (delivery.timeout.ms), and %s."
                        .formatted(
                                OneLine.escape(partition.partition().toString()),
                                leader == null ? "any leader" : leader.address(),
                                NANOSECONDS.toMillis(shared.settings.deliveryTimeoutNanos()),
                                partition.hasSentOldest() ? "may have been written" : "was never sent"),
                obstacle);
    }

    private long expiryOf(Batch batch) {
        return batch.createdNanos() + shared.settings.deliveryTimeoutNanos();
    }

    private boolean isDrained() {
        return callbackSends.isEmpty() && partitions().allMatch(partition -> partition.oldest() == null);
    }

    private Topic topicOf(PartitionSender partition) {
        return accumulator.topic(partition.partition().topic());
    }

    private Stream<PartitionSender> partitions() {
        return accumulator.topics().stream().flatMap(topic -> topic.senders().stream());
    }
}
