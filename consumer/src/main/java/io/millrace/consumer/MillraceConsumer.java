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
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The consumer for Millrace and Apache Kafka. One thread at a time may use it, and it has one I/O thread. */
public final class MillraceConsumer<K, V> implements Consumer<K, V> {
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

    @Override
    public void subscribe(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        topics.forEach(ClusterTracker::checkTopicName);
        if (topics.isEmpty()) {
            unsubscribe();
        } else {
            turnstile.run(() -> handover.subscribe(topics, listener));
        }
    }

    @Override
    public void subscribe(Pattern topics, @Nullable ConsumerRebalanceListener listener) {
        turnstile.run(() -> handover.subscribe(requireNonNull(topics, "topics"), listener));
    }

    @Override
    public void assign(Collection<TopicPartition> partitions) {
        partitions.forEach(Questions::check);
        turnstile.runOutermost(() -> handover.assign(partitions, deadline(apiTimeout)));
    }

    @Override
    public void unsubscribe() {
        turnstile.runOutermost(() -> handover.leave(deadline(apiTimeout)));
    }

    @Override
    public Set<String> subscription() {
        return locked(engine.subscription::topics);
    }

    @Override
    public Set<TopicPartition> assignment() {
        return locked(engine.feeds::partitions);
    }

    @Override
    public ConsumerRecords<K, V> poll(Duration timeout) {
        return turnstile.callOutermost(() -> poller.poll(deadline(timeout), collector));
    }

    @Override
    public int pollBatch(Duration timeout, java.util.function.Consumer<? super RecordView> visitor) {
        return turnstile.callOutermost(() -> poller.visit(deadline(timeout), visitor));
    }

    @Override
    public void commitSync() {
        commitSync(apiTimeout);
    }

    @Override
    public void commitSync(Duration timeout) {
        turnstile.run(() -> commits.commitSync(null, deadline(timeout)));
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        commitSync(offsets, apiTimeout);
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
        turnstile.run(() -> commits.commitSync(requireNonNull(offsets, "offsets"), deadline(timeout)));
    }

    @Override
    public void commitAsync(@Nullable OffsetCommitCallback callback) {
        turnstile.run(() -> commits.commitAsync(null, callback));
    }

    @Override
    public void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable OffsetCommitCallback callback) {
        turnstile.run(() -> commits.commitAsync(requireNonNull(offsets, "offsets"), callback));
    }

    @Override
    public void seek(TopicPartition partition, long offset) {
        seek(partition, new OffsetAndMetadata(offset));
    }

    @Override
    public void seek(TopicPartition partition, OffsetAndMetadata offset) {
        runLocked(() -> engine.feeds.seek(partition, offset));
    }

    @Override
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.seekToEdge(partitions, false));
    }

    @Override
    public void seekToEnd(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.seekToEdge(partitions, true));
    }

    @Override
    public void pause(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.setPaused(partitions, true));
    }

    @Override
    public void resume(Collection<TopicPartition> partitions) {
        runLocked(() -> engine.feeds.setPaused(partitions, false));
    }

    @Override
    public Set<TopicPartition> paused() {
        return locked(engine.feeds::paused);
    }

    @Override
    public long position(TopicPartition partition) {
        return position(partition, apiTimeout);
    }

    @Override
    public long position(TopicPartition partition, Duration timeout) {
        return turnstile.call(() -> questions.position(partition, deadline(timeout)));
    }

    @Override
    public OptionalLong currentLag(TopicPartition partition) {
        return locked(() -> engine.feeds.lag(partition));
    }

    @Override
    public Map<TopicPartition, @Nullable OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
        return committed(partitions, apiTimeout);
    }

    @Override
    public Map<TopicPartition, @Nullable OffsetAndMetadata> committed(
            Set<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.committed(partitions, deadline(timeout)));
    }

    @Override
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        return beginningOffsets(partitions, apiTimeout);
    }

    @Override
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.offsets(partitions, OffsetLookups.START, deadline(timeout)));
    }

    @Override
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        return endOffsets(partitions, apiTimeout);
    }

    @Override
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions, Duration timeout) {
        return turnstile.call(() -> questions.offsets(partitions, OffsetLookups.END, deadline(timeout)));
    }

    @Override
    public Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times) {
        return offsetsForTimes(times, apiTimeout);
    }

    @Override
    public Map<TopicPartition, @Nullable OffsetAndTimestamp> offsetsForTimes(
            Map<TopicPartition, Long> times, Duration timeout) {
        return turnstile.call(() -> questions.offsetsForTimes(times, deadline(timeout)));
    }

    @Override
    public List<PartitionInfo> partitionsFor(String topic) {
        return partitionsFor(topic, apiTimeout);
    }

    @Override
    public List<PartitionInfo> partitionsFor(String topic, Duration timeout) {
        return turnstile.call(() -> questions.partitionsFor(topic, deadline(timeout)));
    }

    @Override
    public Map<String, List<PartitionInfo>> listTopics() {
        return listTopics(apiTimeout);
    }

    @Override
    public Map<String, List<PartitionInfo>> listTopics(Duration timeout) {
        return turnstile.call(() -> questions.listTopics(deadline(timeout)));
    }

    @Override
    public void wakeup() {
        engine.monitor.wakeup();
    }

    @Override
    public void close() {
        close(CLOSE_TIMEOUT);
    }

    @Override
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
