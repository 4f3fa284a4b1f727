package io.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link Serializer} and its {@link Deserializer} must do. Extend it in the plugin's tests. */
@Timeout(60)
public abstract class SerializerContract<T> {
    protected static final String TOPIC = "orders";
    private static final int MUTATIONS = 5_000;
    private static final int MARGIN_BYTES = 3;

    protected abstract Serializer<T> serializer();

    protected abstract Deserializer<T> deserializer();

    /** Small values that differ as much as the format allows. Empty only if null is the only value. */
    protected abstract List<T> samples();

    /** Override it if the values have no {@code equals} that compares contents. */
    protected void assertSameValue(@Nullable T actual, T expected) {
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    final void z4MapsNullToNullBothWays() {
        assertThat(serializer().serialize(TOPIC, null)).isNull();
        assertThat(serializer().serialize(TOPIC, new Headers(), null)).isNull();
        assertThat(deserializer().deserialize(TOPIC, null)).isNull();
        assertThat(deserializer().deserialize(TOPIC, new Headers(), (byte[]) null))
                .isNull();
    }

    @Test
    final void anotherInstanceReadsBackWhatWasWritten() {
        for (T sample : samples()) {
            assertSameValue(deserializer().deserialize(TOPIC, serializer().serialize(TOPIC, sample)), sample);
        }
    }

    @Test
    final void writesTheSameBytesIntoASinkAsIntoAnArray() {
        Serializer<T> serializer = serializer();
        var sink = new ByteSink();
        for (T sample : samples()) {
            sink.clear();
            assertThat(serializer.serializeTo(TOPIC, new Headers(), sample, sink))
                    .isTrue();
            assertThat(sink.toByteArray()).isEqualTo(serializer.serialize(TOPIC, sample));
        }
    }

    @Test
    final void readsFromAnyBufferWithoutChangingOrKeepingIt() {
        Deserializer<T> deserializer = deserializer();
        for (T sample : samples()) {
            byte[] bytes = requireNonNull(serializer().serialize(TOPIC, sample));
            int capacity = bytes.length + 2 * MARGIN_BYTES;
            ByteBuffer slice = ByteBuffer.allocate(capacity + 1).slice(1, capacity);
            for (ByteBuffer buffer : List.of(slice, ByteBuffer.allocateDirect(capacity))) {
                buffer.put(MARGIN_BYTES, bytes).position(MARGIN_BYTES).limit(MARGIN_BYTES + bytes.length);

                T value = deserializer.deserialize(TOPIC, new Headers(), buffer);

                assertThat(buffer.clear().slice(MARGIN_BYTES, bytes.length)).isEqualTo(ByteBuffer.wrap(bytes));
                buffer.put(new byte[capacity]);
                assertSameValue(value, sample);
            }
        }
    }

    @Test
    final void z3WritesTheSameBytesFromManyThreads() throws Exception {
        Serializer<T> serializer = serializer();
        List<T> samples = samples();
        List<byte[]> expected = samples.stream()
                .map(sample -> serializer.serialize(TOPIC, sample))
                .toList();

        ManyThreads.repeat(() -> {
            for (int i = 0; i < samples.size(); i++) {
                assertThat(serializer.serialize(TOPIC, samples.get(i))).isEqualTo(expected.get(i));
            }
        });
    }

    @Test
    final void z2DamagedBytesGiveAValueOrASerializationErrorAndSpoilNoLaterRead() {
        Deserializer<T> deserializer = deserializer();
        List<T> samples = samples();
        var mutations = new Mutations(1);
        for (T sample : samples) {
            byte[] bytes = requireNonNull(serializer().serialize(TOPIC, sample));
            for (int i = 0; i < MUTATIONS / samples.size(); i++) {
                readDamaged(deserializer, mutations.of(bytes));
            }
            assertSameValue(deserializer.deserialize(TOPIC, bytes), sample);
        }
    }

    private void readDamaged(Deserializer<T> deserializer, byte[] damaged) {
        ByteBuffer buffer = ByteBuffer.wrap(damaged.clone());
        Throwable failure = catchThrowable(() -> deserializer.deserialize(TOPIC, new Headers(), buffer));
        if (failure != null) {
            assertThat(failure)
                    .as(() -> "reading " + HexFormat.of().formatHex(damaged))
                    .isInstanceOf(SerializationException.class);
            assertThat(failure.getCause() instanceof Error)
                    .as("caused by %s", failure.getCause())
                    .isFalse();
        }
        assertThat(buffer.array()).isEqualTo(damaged);
    }
}
