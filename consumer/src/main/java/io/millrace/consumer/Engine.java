package io.millrace.consumer;

import io.millrace.client.Client;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.Agent;
import io.millrace.consumer.fetch.Feeds;
import io.millrace.consumer.fetch.Fetcher;
import io.millrace.consumer.fetch.Gaps;
import io.millrace.consumer.fetch.OffsetLookups;
import io.millrace.consumer.fetch.Positioner;
import io.millrace.consumer.group.Group;
import io.millrace.consumer.group.Subscription;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.TopicWatch;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Wires a consumer's parts, and advances them on the I/O thread. All of them are guarded by {@link #monitor}. */
final class Engine implements Agent, Positioner.History {
    final ConsumerSettings settings;
    final Client client;
    final Monitor monitor;
    final TopicWatch topics;
    final Subscription subscription;
    final Feeds feeds;
    final Gaps gaps;
    final OffsetLookups lookups;
    final @Nullable Group group;

    private final Positioner positioner;
    private final Fetcher fetcher;
    private long autoCommitAtNanos;

    Engine(ConsumerSettings settings, Consumer<Map<TopicPartition, OffsetAndMetadata>> onCommitted) {
        this.settings = settings;
        client = new Client(settings.network(), settings.createsTopics());
        monitor = new Monitor(client);
        topics = new TopicWatch(client);
        subscription = new Subscription(client, monitor, topics, settings.excludesInternalTopics());
        feeds = new Feeds(client, topics, settings.fetch());
        gaps = new Gaps(feeds, settings.fetch());
        lookups = new OffsetLookups(client, monitor, settings.fetch());
        fetcher = new Fetcher(client, monitor, feeds, settings.fetch());
        group = settings.member() == null
                ? null
                : Group.create(client, monitor, topics, subscription, settings.member(), onCommitted);
        positioner = new Positioner(monitor, feeds, lookups, this, settings.fetch());
        autoCommitAtNanos = System.nanoTime() + settings.autoCommitIntervalNanos();
    }

    Group requireGroup() {
        if (group == null) {
            throw new IllegalStateException("Subscribing and committing need a group. Set group.id.");
        }
        return group;
    }

    @Override
    public void poll(long nowNanos) {
        synchronized (monitor) {
            subscription.advance();
            if (group != null) {
                commitIfDue(group, nowNanos);
                group.advance(nowNanos);
            }
            positioner.advance(nowNanos);
            lookups.advance(nowNanos);
            fetcher.advance(nowNanos);
            topics.advance();
            monitor.onPass();
        }
    }

    @Override
    public void stop(MillraceException cause) {
        synchronized (monitor) {
            if (group != null) {
                group.commits().failAll(cause);
            }
            monitor.onPass();
        }
    }

    @Override
    public CompletableFuture<Optional<OffsetAndMetadata>> committed(TopicPartition partition) {
        if (group != null) {
            return group.committed().lookUp(partition);
        }
        client.io().wakeUp();
        return CompletableFuture.completedFuture(Optional.empty());
    }

    @Override
    public boolean isNew(TopicPartition partition) {
        return subscription.isNew(partition);
    }

    /** On the application's thread, since that may be reading a buffer at any other time. */
    void close() {
        client.io().execute(() -> {
            synchronized (monitor) {
                fetcher.closeSessions(System.nanoTime());
            }
        });
        client.close();
        synchronized (monitor) {
            feeds.close();
        }
    }

    private void commitIfDue(Group in, long nowNanos) {
        if (settings.commitsAutomatically()
                && nowNanos - autoCommitAtNanos >= 0
                && in.commits().isIdle()) {
            autoCommitAtNanos = nowNanos + settings.autoCommitIntervalNanos();
            in.commitQuietly(feeds.handled(), nowNanos + settings.apiTimeoutNanos());
        }
    }
}
