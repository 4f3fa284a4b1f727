package io.millrace.benchmarks.serializers;

import io.millrace.spi.serializer.ByteSink;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Writes or reads one value. Each of JMH's threads has its own. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the fields up.
public class SerializerBenchmark {
    @Param("string")
    public String name;

    private final ByteSink sink = new ByteSink();
    private Subject<?> subject;
    private ByteBuffer bytes;

    @Setup
    public void prepare() {
        subject = Subject.named(name);
        bytes = subject.checkedBytes();
    }

    @Benchmark
    public ByteSink write() {
        return subject.write(sink);
    }

    @Benchmark
    public @Nullable Object read() {
        return subject.read(bytes);
    }
}
