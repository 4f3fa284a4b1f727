package io.millrace.consumer;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.config.ClientSettings;
import io.millrace.client.plugin.Extensions;
import io.millrace.client.plugin.InterceptorChain;
import io.millrace.consumer.batch.RecordView;
import io.millrace.consumer.fetch.OffsetLookups;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import io.millrace.spi.serializer.Deserializer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics from Millrace or Apache Kafka, with the methods and settings of Kafka's consumer. One thread at a time
 * may use it; only {@link #wakeup} is for any thread. A method without a time-out waits for at most {@code
 * default.api.timeout.ms}.
 *
 * <p>A record is committed automatically only once the application has had it and has called {@code poll} again.
 */
public final class MillraceConsumer<K, V> implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(30);

    private final Extensions extensions;
    private final RecordCollector<K, V> collector;
    private final Engine engine;
    private final Commits commits;
    private final Handover handover;
    private final Poller poller;
    private final Questions questions;
    private final Turnstile turnstile;
    private final Duration apiTimeout;

    /** @param settings a {@code Map} or {@code Properties} */
    public MillraceConsumer(Map<?, ?> settings) {
        this(ClientSettings.of(settings));
    }

    public MillraceConsumer(Map<?, ?> settings, @Nullable Deserializer<K> keys, @Nullable Deserializer<V> values) {
        this(ClientSettings.of(settings).with("key.deserializer", keys).with("value.deserializer", values));
    }

    /** @param settings the subtree that holds the consumer's keys */
    public MillraceConsumer(Config settings) {
        this(ClientSettings.of(settings));
    }

    public MillraceConsumer(Config settings, @Nullable Deserializer<K> keys, @Nullable Deserializer<V> values) {
        this(ClientSettings.of(settings).with("key.deserializer", keys).with("value.deserializer", values));
    }

    private MillraceConsumer(ClientSettings given) {
        ConsumerSettings settings = ConsumerSettings.read(given);
        extensions = new Extensions(given);
        Supplier<Deserializer<K>> keys = extensions.deserializer(true);
        Supplier<Deserializer<V>> values = extensions.deserializer(false);
        Supplier<InterceptorChain<ConsumerInterceptor<K, V>>> chain = extensions.consumerInterceptors();
        given.check();
        try {
            InterceptorChain<ConsumerInterceptor<K, V>> interceptors = chain.get();
            collector = new RecordCollector<>(keys.get(), values.get(), interceptors, settings.maxPollRecords());
            engine = new Engine(settings, offsets -> interceptors.tell(each -> each.onCommit(offsets)));
        } catch (RuntimeException | Error e) {
            extensions.close();
            throw e;
        }
        apiTimeout = Duration.ofNanos(settings.apiTimeoutNanos());
        commits = new Commits(engine);
        handover = new Handover(engine, commits);
        poller = new Poller(engine, commits, handover);
        questions = new Questions(engine);
        turnstile = new Turnstile(poller::isDelivering);
        engine.client.start(engine);
    }

    public void subscribe(Collection<String> topics) {
        subscribe(topics, null);
    }

    /** Replaces the subscription; the next poll joins the group. No topics is the same as {@link #unsubscribe}. */
    public void subscribe(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        topics.forEach(ClusterTracker::checkTopicName);
        if (topics.isEmpty()) {
            unsubscribe();
        } else {
            turnstile.run(() -> handover.subscribe(topics, listener));
        }
    }

    public void subscribe(Pattern topics) {
        subscribe(topics, null);
    }

    /** Subscribes to every topic whose whole name matches, now or later. */
    public void subscribe(Pattern topics, @Nullable ConsumerRebalanceListener listener) {
        turnstile.run(() -> handover.subscribe(requireNonNull(topics, "topics"), listener));
    }

    /** Reads exactly these partitions, without joining a group. Those that it has already keep their positions. */
    public void assign(Collection<TopicPartition> partitions) {
        partitions.forEach(Questions::check);
        turnstile.runOutermost(() -> handover.assign(partitions, deadline(apiTimeout)));
    }

    /** Gives up all partitions, subscribed or assigned, and commits as {@link #close} does. */
    public void unsubscribe() {
        turnstile.runOutermost(() -> handover.leave(deadline(apiTimeout)));
    }

    public Set<String> subscription() {
        return locked(engine.subscription::topics);
    }

    public Set<TopicPartition> assignment() {
        return locked(engine.feeds::partitions);
    }

    /**
     * Declares the records of the last poll processed, and returns the next ones as soon as there are any. It may run
     * past the time-out while it hands partitions over.
     */
    public ConsumerRecords<K, V> poll(Duration timeout) {
        return turnstile.callOutermost(() -> poller.poll(deadline(timeout), collector));
    }

    /**
     * Like {@link #poll}, for bulk readers: shows each record to a visitor where it lies, with no deserializer, no
     * interceptor and no allocation. If the visitor throws, its record is the first of the next poll.
     *
     * @param visitor must not keep the view or its buffers, nor call this consumer
     * @return how many records were visited
     */
    public int pollBatch(Duration timeout, Consumer<? super RecordView> visitor) {
        return turnstile.callOutermost(() -> poller.visit(deadline(timeout), visitor));
    }

    /** Commits all that polls have returned. */
    public void commitSync() {
        commitSync(apiTimeout);
    }

    public void commitSync(Duration timeout) {
        turnstile.run(() -> commits.commitSync(null, deadline(timeout)));
    }

    /** @param offsets of the next record to read in each partition */
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        commitSync(offsets, apiTimeout);
    }

    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
        turnstile.run(() -> commits.commitSync(requireNonNull(offsets, "offsets"), deadline(timeout)));
    }

    /** Begins to commit all that polls have returned. It is retried, yet never overwrites a later commit. */
    public void commitAsync() {
        commitAsync(null);
    }

    public void commitAsync(@Nullable OffsetCommitCallback callback) {
        turnstile.run(() -> commits.commitAsync(null, callback));
    }

    public void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable OffsetCommitCallback callback) {
        turnstile.run(() -> commits.commitAsync(requireNonNull(offsets, "offsets"), callback));
    }

    public void seek(TopicPartition partition, long offset) {
        seek(partition, new OffsetAndMetadata(offset));
    }

    /** With a leader epoch, a truncation of the log since that offset was read is noticed. */
    public void seek(TopicPartition partition, OffsetAndMetadata offset) {
        runLocked(() -> engine.feeds.seek(partition, offset));
    }

    /** @param partitions empty for all that are assigned */
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.seekToEdge(partitions, false));
    }

    /** @param partitions empty for all that are assigned */
    public void seekToEnd(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.seekToEdge(partitions, true));
    }

    public void pause(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.setPaused(partitions, true));
    }

    public void resume(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.setPaused(partitions, false));
    }

    public Set<TopicPartition> paused() {
        return locked(engine.feeds::paused);
    }

    /** The offset at which the next poll goes on. */
    public long position(TopicPartition partition) {
        return position(partition, apiTimeout);
    }

    public long position(TopicPartition partition, Duration timeout) {
        return turnstile.call(() -> questions.position(partition, deadline(timeout)));
    }

    /** How far the position is behind the end, as of the last fetch. Empty before the first. */
    public OptionalLong currentLag(TopicPartition partition) {
        return locked(() -> engine.feeds.lag(partition));
    }

    /** A partition without a commit maps to null. */
    public Map<TopicPartition, @Nullable OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
        return committed(partitions, apiTimeout);
    }

    public Map<TopicPartition, @Nullable OffsetAndMetadata> committed(
            Set<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.committed(partitions, deadline(timeout)));
    }

    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        return beginningOffsets(partitions, apiTimeout);
    }

    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.offsets(partitions, OffsetLookups.START, deadline(timeout)));
    }

    /** Under {@code read_committed}, a partition ends where its first open transaction begins. */
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        return endOffsets(partitions, apiTimeout);
    }

    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.offsets(partitions, OffsetLookups.END, deadline(timeout)));
    }

    /** A partition without a record at or after its time maps to null. */
    public Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times) {
        return offsetsForTimes(times, apiTimeout);
    }

    public Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(
            Map<TopicPartition, Long> times, Duration timeout) {
        return turnstile.call(() -> questions.offsetsForTimes(times, deadline(timeout)));
    }

    /** Empty if there is no such topic. */
    public List<PartitionInfo> partitionsFor(String topic) {
        return partitionsFor(topic, apiTimeout);
    }

    public List<PartitionInfo> partitionsFor(String topic, Duration timeout) {
        return turnstile.call(() -> questions.partitionsFor(topic, deadline(timeout)));
    }

    public Map<String, List<PartitionInfo>> listTopics() {
        return listTopics(apiTimeout);
    }

    public Map<String, List<PartitionInfo>> listTopics(Duration timeout) {
        return turnstile.call(() -> questions.listTopics(deadline(timeout)));
    }

    /** From any thread. Makes the call that waits now, or else the next one that may, throw a {@code WakeupException}. */
    public void wakeup() {
        engine.monitor.wakeup();
    }

    /**
     * Finishes pending commits and leaves the group, within 30 s. It cannot tell whether an exception brought the
     * application here, so it does not commit the records of the last poll: call {@link #commitSync()} first for that.
     */
    @Override
    public void close() {
        close(CLOSE_TIMEOUT);
    }

    public void close(Duration timeout) {
        turnstile.close(() -> shutDown(deadline(timeout)));
    }

    /** The interrupt or wakeup that ended the application's loop must not cut the last commit short. */
    private void shutDown(long deadlineNanos) {
        boolean wasInterrupted = Thread.interrupted();
        engine.monitor.takeWakeup();
        try (extensions) {
            try {
                handover.leave(deadlineNanos);
            } finally {
                engine.close();
            }
            commits.runCallbacks();
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <T> T locked(Supplier<T> body) {
        return turnstile.call(() -> {
            synchronized (engine.monitor) {
                return body.get();
            }
        });
    }

    private void runLocked(Runnable body) {
        turnstile.run(() -> {
            synchronized (engine.monitor) {
                body.run();
            }
        });
    }

    private static long deadline(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("A time-out cannot be negative, but this is " + timeout + ".");
        }
        return System.nanoTime() + ClientSettings.saturatedNanos(timeout);
    }
}
