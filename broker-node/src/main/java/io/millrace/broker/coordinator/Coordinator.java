package io.millrace.broker.coordinator;

import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.Node;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.runtime.Gate;
import io.millrace.broker.runtime.Worker;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.CreateInternalTopicRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a state machine for each partition of an internal topic that this node leads. A key, such as a group's id,
 * belongs to one of these shards. Thread-safe, and never blocks. The futures fail with an {@link ApiException} if the
 * shard is elsewhere, is loading or cannot write, or if the operation refuses.
 *
 * @param <S> the state of a shard
 * @param <R> its records
 */
public final class Coordinator<S extends StateMachine<R>, R> implements AutoCloseable {
    private final String topicName;
    private final RecordFormat<R> format;
    private final Host host;
    private final Worker timers;
    private final ShardLoader<S, R> loader;
    private final Map<Integer, Shard<S, R>> shards = new ConcurrentHashMap<>();
    private volatile int shardCount = InternalTopics.PARTITIONS;
    private boolean closed;

    /** @param name for its threads */
    public Coordinator(String name, String topicName, RecordFormat<R> format, Supplier<S> emptyState, Host host) {
        this.topicName = topicName;
        this.format = format;
        this.host = host;
        this.timers = host.machine().workers().create(name + "-timers");
        this.loader = new ShardLoader<>(host.machine().workers().create(name + "-loader"), emptyState);
    }

    /** Call once the node may write to its partitions. Completes when its shards are known, not when they are loaded. */
    public CompletableFuture<Void> start() {
        return host.changes().subscribe(includeDeletion -> followLeadership());
    }

    private void followLeadership() {
        Topic topic = host.view().topic(topicName);
        if (topic == null) {
            return;
        }
        shardCount = topic.partitions().size();
        for (int index = 0; index < topic.partitions().size(); index++) {
            Shard<S, R> shard = shards.get(index);
            if (shard != null && !shard.log().isLed()) {
                shards.remove(index);
                shard.unload();
            }
            Partition partition = host.partitions().find(topic.id(), index);
            if (partition != null && partition.leads() && !shards.containsKey(index)) {
                open(index, partition);
            }
        }
    }

    private synchronized void open(int index, Partition partition) {
        if (!closed) {
            var shard = new Shard<S, R>(
                    new ShardLog<>(partition, format),
                    host.store(),
                    host.machine().clock(),
                    timers);
            loader.load(shard, "partition %d of %s".formatted(index, topicName));
            shards.put(index, shard);
        }
    }

    /** Creates the topic if this is its first use. Then {@link #locate} can answer, and a new shard serves at once. */
    public CompletableFuture<Void> prepare() {
        if (shards.size() == shardCount) {
            return CompletableFuture.completedFuture(null);
        }
        return host.view().topic(topicName) != null
                ? host.changes().announced()
                : host.controller()
                        .call(new CreateInternalTopicRequest().name(topicName))
                        .thenCompose(created -> host.changes().announced());
    }

    /** The node that leads a key's shard, or null if none does. */
    public @Nullable Node locate(String key) {
        Topic topic = host.view().topic(topicName);
        if (topic == null) {
            return null;
        }
        int leader =
                topic.partitions().get(shardOf(key, topic.partitions().size())).leader();
        return host.view().nodes().stream()
                .filter(node -> node.id() == leader)
                .findFirst()
                .orElse(null);
    }

    /** The sum of {@link StateMachine#sizeInBytes} over this node's shards. It takes no lock, so an operation may ask. */
    public long stateBytes() {
        return shards.values().stream().mapToLong(Shard::stateBytes).sum();
    }

    /** Part of the stored format: the Java language fixes the hash of a string. */
    private static int shardOf(String key, int shardCount) {
        return Math.floorMod(key.hashCode(), shardCount);
    }

    /**
     * Runs an operation on a key's shard, on this thread unless the log store has no room. Then it waits for room.
     *
     * @param loop the caller's event loop
     */
    public <T> CompletableFuture<T> write(String key, Executor loop, Operation<S, R, T> operation) {
        Gate room = host.store().room();
        if (room.isOpen()) {
            return run(key, loop, operation);
        }
        var opened = new CompletableFuture<Void>();
        room.whenOpen(() -> opened.complete(null));
        return opened.thenComposeAsync(ignored -> run(key, loop, operation), loop);
    }

    /** As {@link #write}, but never waits for room. For reads, and for heartbeats, which write little and seldom. */
    public <T> CompletableFuture<T> run(String key, Executor loop, Operation<S, R, T> operation) {
        Shard<S, R> shard = shards.get(shardOf(key, shardCount));
        return shard == null ? CompletableFuture.failedFuture(Shard.notCoordinator()) : runOn(shard, loop, operation);
    }

    /** As {@link #run}, on each of this node's shards. */
    public <T> List<CompletableFuture<T>> runOnEach(Executor loop, Operation<S, R, T> operation) {
        return shards.values().stream()
                .map(shard -> runOn(shard, loop, operation))
                .toList();
    }

    private <T> CompletableFuture<T> runOn(Shard<S, R> shard, Executor loop, Operation<S, R, T> operation) {
        var reply = new Reply<T>();
        shard.run(operation, reply, loop);
        return reply.response();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        shards.values().forEach(Shard::unload);
        loader.close();
        timers.close();
    }
}
