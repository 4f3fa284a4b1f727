package io.millrace.benchmarks.serializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.plugin.partitioners.Murmur2Partitioner;
import io.millrace.spi.partitioner.Partitioner;
import java.nio.ByteBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Finds one key's partition. Each of JMH's threads has its own. */
@State(Scope.Thread)
public class PartitionerBenchmark {
    static final String KEY = "customer-48151";

    private final Partitioner partitioner = new Murmur2Partitioner();
    private final ByteBuffer key = ByteBuffer.wrap(KEY.getBytes(UTF_8));
    private int partitionCount = 24; // Not final, or the division would be compiled into something quicker.

    @Benchmark
    public int murmur2() {
        return partitioner.partition("orders", key, partitionCount);
    }
}
