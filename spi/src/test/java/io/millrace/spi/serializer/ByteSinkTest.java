package io.millrace.spi.serializer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteSinkTest {
    @Test
    void anyMixOfWritesGivesTheirBytesInOrderAndChangesNoAdoptedArray() {
        var sink = new ByteSink();
        for (int seed = 0; seed < 500; seed++) {
            var random = new Random(seed);
            var expected = new StringBuilder();
            var given = new IdentityHashMap<byte[], String>();
            for (int i = random.nextInt(5); i > 0; i--) {
                String text = "a".repeat(random.nextInt(1 << random.nextInt(11))) + (random.nextBoolean() ? "é😀" : "");
                byte[] bytes = text.getBytes(UTF_8);
                given.put(bytes, text);
                expected.append(text);
                switch (random.nextInt(4)) {
                    case 0 -> sink.adopt(bytes);
                    case 1 -> sink.write(bytes);
                    case 2 -> sink.write(ByteBuffer.wrap(bytes));
                    default -> sink.writeUtf8(text);
                }
            }

            assertThat(new String(sink.toByteArray(), UTF_8))
                    .as("seed %d", seed)
                    .isEqualTo(expected.toString());
            assertThat(UTF_8.decode(sink.view()).toString()).isEqualTo(expected.toString());
            given.forEach((bytes, text) -> assertThat(bytes).isEqualTo(text.getBytes(UTF_8)));
            sink.clear();
        }
    }
}
