package io.millrace.protocol.message;

import static io.millrace.protocol.Wire.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.Records;
import io.millrace.protocol.WireWriter;
import io.millrace.protocol.message.FetchResponse.FetchableTopicResponse;
import io.millrace.protocol.message.FetchResponse.PartitionData;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.requests.AbstractResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(false);
    private final List<Object> parts = new ArrayList<>();

    @AfterEach
    void nothingLeaks() {
        parts.forEach(ReferenceCountUtil::release);
        assertThat(allocator.metric().usedHeapMemory()).isZero();
        assertThat(allocator.metric().usedDirectMemory()).isZero();
    }

    @ParameterizedTest
    @ValueSource(shorts = {4, 13})
    void kafkaParsesARequest(short version) {
        Frames.encodeRequest(allocator, version, 42, "me", new MetadataRequest().topics(null), parts::add);

        ByteBuffer frame = withoutSize(parts);
        var header = org.apache.kafka.common.requests.RequestHeader.parse(frame);
        var request = org.apache.kafka.common.requests.MetadataRequest.parse(new ByteBufferAccessor(frame), version);
        assertThat(parts).hasSize(1);
        assertThat(header).isEqualTo(kafkaHeader(ApiKeys.METADATA, version));
        assertThat(request.isAllTopics()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(shorts = {0, 3})
    void w1KafkaParsesAnApiVersionsResponse(short version) {
        var response = new ApiVersionsResponse().errorCode((short) 35);
        Frames.encodeResponse(allocator, ApiKey.API_VERSIONS, version, 42, response, parts::add);

        var parsed = AbstractResponse.parseResponse(withoutSize(parts), kafkaHeader(ApiKeys.API_VERSIONS, version));
        assertThat(parts).hasSize(1);
        assertThat(parsed.errorCounts()).containsOnlyKeys(org.apache.kafka.common.protocol.Errors.UNSUPPORTED_VERSION);
    }

    @ParameterizedTest
    @ValueSource(shorts = {4, 12})
    void splicedPartsJoinToTheBytesOfACopy(short version) {
        List<Object> copied = new ArrayList<>();
        encodeFetch(version, copied::add, inMemory("aabb"), Records.EMPTY, inMemory("cc"));

        encodeFetch(version, parts::add, spliced("aabb", 2), Records.EMPTY, spliced("cc", 1));

        assertThat(parts).hasSize(version == 4 ? 4 : 5); // Only a flexible version has bytes after the last records.
        assertThat(withoutSize(parts)).isEqualTo(withoutSize(copied));
        assertThat(copied).hasSize(1);
        parts.addAll(copied);
    }

    @Test
    void aFailedWriteHandsOverNothing() {
        assertThatThrownBy(
                        () -> encodeFetch((short) 12, parts::add, spliced("aa", 1), spliced("bb", 2), spliced("cc", 1)))
                .hasMessage("Records promised 2 bytes, but wrote 1.");
        assertThat(parts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aConsumerThatThrowsKeepsOnlyWhatItWasGiven(int failingPart) {
        Consumer<Object> failing = part -> {
            parts.add(part);
            if (parts.size() == failingPart) {
                throw new IllegalStateException("Closed");
            }
        };

        assertThatThrownBy(() -> encodeFetch((short) 12, failing, spliced("aa", 1), spliced("bb", 1)))
                .hasMessage("Closed");
        assertThat(parts).hasSize(failingPart);
    }

    private void encodeFetch(short version, Consumer<Object> consumer, Records... records) {
        var partitions = Arrays.stream(records)
                .map(each -> new PartitionData().records(each))
                .toList();
        var response = new FetchResponse().responses(List.of(new FetchableTopicResponse().partitions(partitions)));
        Frames.encodeResponse(allocator, ApiKey.FETCH, version, 42, response, consumer);
    }

    private static Records inMemory(String bytes) {
        return new BufferRecords(Unpooled.wrappedBuffer(hex(bytes)));
    }

    private Records spliced(String bytes, int promisedSize) {
        return new Records() {
            @Override
            public int sizeInBytes() {
                return promisedSize;
            }

            @Override
            public void writeTo(WireWriter out) {
                ByteBuf part = allocator.heapBuffer().writeBytes(hex(bytes));
                out.splice(part, part.readableBytes());
            }
        };
    }

    private static ByteBuffer withoutSize(List<Object> parts) {
        ByteBuf frame = Unpooled.copiedBuffer(parts.toArray(ByteBuf[]::new));
        assertThat(frame.readInt()).isEqualTo(frame.readableBytes());
        return frame.nioBuffer();
    }

    private static org.apache.kafka.common.requests.RequestHeader kafkaHeader(ApiKeys api, short version) {
        return new org.apache.kafka.common.requests.RequestHeader(api, version, "me", 42);
    }
}
