package io.millrace.consumer.fetch;

import io.millrace.client.Client;
import io.millrace.consumer.fetch.state.Position;
import io.millrace.consumer.fetch.state.Position.Need;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.consumer.runtime.TopicWatch;
import io.millrace.consumer.wire.ByTopic;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The assigned partitions, and what the application can do to them. Guarded by the consumer's lock. */
public final class Feeds {
    final Inbox inbox;
    /** Those that have met a gap, and some that no longer have one. */
    final Set<Feed> stopped = new LinkedHashSet<>();

    private final Map<TopicPartition, Feed> byPartition = new LinkedHashMap<>();
    /** Since the application last came back for more. */
    private final List<Feed> moved = new ArrayList<>();

    private final Client client;
    private final TopicWatch.Interest topics;
    private boolean areAllStarted = true;

    public Feeds(Client client, TopicWatch watch, FetchSettings settings) {
        this.client = client;
        topics = watch.newInterest();
        inbox = new Inbox(client.io(), settings.maxBytes());
    }

    public Set<TopicPartition> partitions() {
        return Collections.unmodifiableSet(new LinkedHashSet<>(byPartition.keySet()));
    }

    public boolean isEmpty() {
        return byPartition.isEmpty();
    }

    /** Leaves alone those that are there already. */
    public void add(Collection<TopicPartition> partitions) {
        partitions.stream()
                .sorted(ByTopic.ORDER)
                .forEach(partition -> byPartition.putIfAbsent(partition, new Feed(partition, new RetryTimer(client))));
        areAllStarted = false;
        watchTopics();
    }

    /** Lets those that were added look up where they start. */
    public void start() {
        if (!areAllStarted) {
            areAllStarted = true;
            all().forEach(feed -> feed.isStarted = true);
            client.io().wakeUp();
        }
    }

    public void remove(Collection<TopicPartition> partitions) {
        for (Feed feed : require(partitions)) {
            byPartition.remove(feed.partition);
            feed.position.refetch();
            inbox.unpark(feed);
        }
        watchTopics();
    }

    /** Frees every buffer, once the I/O thread has ended. */
    public void close() {
        inbox.clear();
    }

    public void seek(TopicPartition partition, OffsetAndMetadata offset) {
        Feed feed = require(partition);
        feed.position.seek(Place.of(offset));
        moved.add(feed);
        client.io().wakeUp();
    }

    /** @param partitions all of them if empty */
    public void seekToEdge(Collection<TopicPartition> partitions, boolean toEnd) {
        require(partitions.isEmpty() ? byPartition.keySet() : partitions)
                .forEach(feed -> feed.position.reset(toEnd ? Need.END_OFFSET : Need.START_OFFSET));
        client.io().wakeUp();
    }

    public void setPaused(Collection<TopicPartition> partitions, boolean paused) {
        for (Feed feed : require(partitions)) {
            feed.isPaused = paused;
            if (!paused) {
                inbox.unpark(feed);
                client.io().wakeUp();
            }
        }
    }

    public Set<TopicPartition> paused() {
        return Set.copyOf(all().stream()
                .filter(feed -> feed.isPaused)
                .map(feed -> feed.partition)
                .toList());
    }

    /** Negative while it is being looked up. */
    public long position(TopicPartition partition) {
        return require(partition).position.offset();
    }

    public OptionalLong lag(TopicPartition partition) {
        return require(partition).position.lag();
    }

    /** The application has come back for more. */
    public void markHandled() {
        for (int i = 0; i < moved.size(); i++) {
            moved.get(i).position.onHandled();
        }
        moved.clear();
    }

    /** Takes back what was delivered and not handled. Returns whether there was any such record. */
    public boolean rewind() {
        boolean any = false;
        for (Feed feed : moved) {
            any |= feed.position.rewind();
        }
        return any;
    }

    public void onCommitByHand(Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.forEach((partition, offset) -> {
            Feed feed = byPartition.get(partition);
            if (feed != null) {
                feed.position.onCommitByHand(offset);
            }
        });
    }

    public Map<TopicPartition, OffsetAndMetadata> delivered() {
        return offsets(Position::delivered);
    }

    public Map<TopicPartition, OffsetAndMetadata> handled() {
        return offsets(Position::handled);
    }

    Collection<Feed> all() {
        return byPartition.values();
    }

    @Nullable
    Feed find(TopicPartition partition) {
        return byPartition.get(partition);
    }

    void onDelivered(Feed feed, Place next) {
        feed.position.onDelivered(next);
        moved.add(feed);
    }

    Feed require(TopicPartition partition) {
        Feed feed = byPartition.get(partition);
        if (feed == null) {
            throw new IllegalStateException(
                    "%s is not assigned to this consumer. Check assignment() first.".formatted(partition));
        }
        return feed;
    }

    private List<Feed> require(Collection<TopicPartition> partitions) {
        return partitions.stream().map(this::require).toList();
    }

    private Map<TopicPartition, OffsetAndMetadata> offsets(Function<Position, @Nullable OffsetAndMetadata> stage) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (Feed feed : all()) {
            OffsetAndMetadata offset = stage.apply(feed.position);
            if (offset != null) {
                offsets.put(feed.partition, offset);
            }
        }
        return offsets;
    }

    private void watchTopics() {
        topics.watch(byPartition.keySet().stream().map(TopicPartition::topic).toList());
    }
}
