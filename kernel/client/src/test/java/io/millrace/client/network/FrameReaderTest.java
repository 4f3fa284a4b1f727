package io.millrace.client.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameReaderTest {
    @Test
    void framesComeOutWholeHoweverTheStreamIsCut() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            List<String> sent = random.ints(20, 4, 300)
                    .mapToObj(size -> Integer.toString(size % 10).repeat(size))
                    .toList();
            ByteBuf stream = Unpooled.buffer();
            sent.forEach(frame -> stream.writeInt(frame.length()).writeCharSequence(frame, UTF_8));
            List<String> received = new ArrayList<>();
            var reader = new FrameReader(300, frame -> received.add(frame.toString(UTF_8)));

            while (stream.isReadable()) {
                reader.accept(stream.readSlice(
                        Math.min(stream.readableBytes(), 1 + random.nextInt(1 << random.nextInt(10)))));
            }

            assertThat(received).as("seed %d", seed).isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 3, 301, Integer.MAX_VALUE})
    void w8AnImpossibleSizeIsRefusedBeforeAnyAllocation(int size) {
        assertThatThrownBy(() -> new FrameReader(300, frame -> {}).accept(Unpooled.copyInt(size)))
                .hasMessageContainingAll(size + " bytes", "max.response.size");
    }
}
