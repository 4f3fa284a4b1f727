package io.millrace.plugin.partitioners;

import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Deals each topic's records out in turn, whatever their keys. Thread-safe. */
public final class RoundRobinPartitioner implements Partitioner {
    private final Map<String, AtomicLong> turns = new ConcurrentHashMap<>();

    @Override
    public int partition(String topic, @Nullable ByteBuffer key, int partitionCount) {
        // A random start keeps short-lived producers from all favouring partition 0.
        AtomicLong turn = turns.computeIfAbsent(
                topic, unused -> new AtomicLong(ThreadLocalRandom.current().nextInt()));
        return Math.floorMod(turn.getAndIncrement(), partitionCount);
    }
}
