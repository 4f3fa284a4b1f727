package io.millrace.consumer;

import io.millrace.client.error.MillraceException;
import io.millrace.consumer.group.Group;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The application's side of committing. Owned by the thread that polls. */
final class Commits {
    private static final Logger LOG = LoggerFactory.getLogger(Commits.class);
    private static final int MAX_METADATA_CHARS = 10_000;

    private static final OffsetCommitCallback LOG_FAILURE = (offsets, failure) -> {
        if (failure != null) {
            LOG.warn("An asynchronous commit failed. {}", failure.getMessage());
        }
    };

    private record Pending(
            Map<TopicPartition, OffsetAndMetadata> offsets,
            CompletableFuture<?> outcome,
            OffsetCommitCallback callback) {}

    private final Engine engine;
    private final Queue<Pending> pending = new ArrayDeque<>();

    Commits(Engine engine) {
        this.engine = engine;
    }

    /** @param offsets null for all that was delivered */
    void commitSync(@Nullable Map<TopicPartition, OffsetAndMetadata> offsets, long deadlineNanos) {
        CompletableFuture<?> outcome =
                begin(offsets, LOG_FAILURE, deadlineNanos).outcome();
        engine.monitor.await(outcome::isDone, deadlineNanos, "a commit");
        runCallbacks();
        Monitor.resultOf(outcome);
    }

    /** @param offsets null for all that was delivered */
    void commitAsync(
            @Nullable Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable OffsetCommitCallback callback) {
        runCallbacks();
        long deadlineNanos = System.nanoTime() + engine.settings.apiTimeoutNanos();
        pending.add(begin(offsets, callback != null ? callback : LOG_FAILURE, deadlineNanos));
    }

    void runCallbacks() {
        while (!pending.isEmpty() && pending.element().outcome().isDone()) {
            Pending done = pending.remove();
            MillraceException failure = null;
            try {
                Monitor.resultOf(done.outcome());
            } catch (MillraceException e) {
                failure = e;
            }
            done.callback().onComplete(done.offsets(), failure);
        }
    }

    /** Stops reading partitions. If commits are automatic, it begins that of what was handled in them. */
    void drop(Collection<TopicPartition> partitions, long deadlineNanos) {
        synchronized (engine.monitor) {
            if (engine.settings.commitsAutomatically()) {
                Map<TopicPartition, OffsetAndMetadata> handled = engine.feeds.handled();
                handled.keySet().retainAll(Set.copyOf(partitions));
                engine.requireGroup().commitQuietly(handled, deadlineNanos);
            }
            engine.feeds.remove(partitions);
        }
    }

    /** Waits until every commit so far has succeeded or failed, but not past the deadline. */
    void flush(long deadlineNanos) {
        Group group = engine.group;
        if (group != null) {
            synchronized (engine.monitor) {
                CompletableFuture<?> barrier = group.commits().commit(Map.of(), deadlineNanos);
                engine.monitor.awaitIgnoringWakeup(barrier::isDone, deadlineNanos, "a commit");
            }
        }
    }

    private Pending begin(
            @Nullable Map<TopicPartition, OffsetAndMetadata> given, OffsetCommitCallback callback, long deadlineNanos) {
        synchronized (engine.monitor) {
            Map<TopicPartition, OffsetAndMetadata> offsets =
                    Map.copyOf(given != null ? given : engine.feeds.delivered());
            offsets.forEach(Commits::check);
            CompletableFuture<?> outcome = engine.requireGroup().commits().commit(offsets, deadlineNanos);
            engine.feeds.onCommitByHand(offsets);
            return new Pending(offsets, outcome, callback);
        }
    }

    private static void check(TopicPartition partition, OffsetAndMetadata offset) {
        Questions.check(partition);
        if (offset.metadata().length() > MAX_METADATA_CHARS) {
            throw new IllegalArgumentException("The metadata for %s has %d characters. Use at most %d."
                    .formatted(partition, offset.metadata().length(), MAX_METADATA_CHARS));
        }
    }
}
