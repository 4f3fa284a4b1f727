package io.millrace.testkit;

import io.millrace.spi.cleanup.CompactionPolicy;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record to show a compaction policy in a test. Like the broker's, its buffers are read-only. */
public final class SampleCandidate implements CompactionPolicy.Candidate {
    private final long offset;
    private final byte[] key;
    private final byte @Nullable [] value;
    private final Function<String, byte @Nullable []> headers;

    /** @param headers the last value for a name, or null */
    public SampleCandidate(
            long offset, byte[] key, byte @Nullable [] value, Function<String, byte @Nullable []> headers) {
        this.offset = offset;
        this.key = key.clone();
        this.value = value == null ? null : value.clone();
        this.headers = headers;
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public long timestamp() {
        return offset;
    }

    @Override
    public ByteBuffer key() {
        return ByteBuffer.wrap(key).asReadOnlyBuffer();
    }

    @Override
    public @Nullable ByteBuffer value() {
        return value == null ? null : ByteBuffer.wrap(value).asReadOnlyBuffer();
    }

    @Override
    public @Nullable ByteBuffer lastHeader(String name) {
        byte[] header = headers.apply(name);
        return header == null ? null : ByteBuffer.wrap(header).asReadOnlyBuffer();
    }
}
