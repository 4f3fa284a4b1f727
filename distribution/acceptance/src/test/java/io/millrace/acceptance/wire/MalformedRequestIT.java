package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.github.luben.zstd.ZstdOutputStream;
import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MalformedRequestIT extends WireFixture {
    static Stream<Named<String>> badFrames() {
        return Stream.of(
                named("a negative size", "ffffffff"),
                named("the lowest size", "80000000"),
                named("the highest size", "7fffffff"),
                named("a size of 1 GB", "40000000"),
                named("no header", "00000000"),
                named("half a header", "00000003 0003 00"),
                named("an unknown API", "0000000a 7ffe 0000 00000001 ffff"),
                named("a negative API", "0000000a ffff 0000 00000001 ffff"),
                named("an unknown version", "0000000b 0003 7ffe 00000001 ffff 00"),
                named("a negative version", "0000000e 0003 ffff 00000001 ffff 00000000"),
                named("a client id longer than the frame", "0000000a 0003 0001 00000001 7fff"),
                named("no body", "0000000a 0003 0001 00000001 ffff"),
                named("a huge array count", "0000000e 0003 0001 00000001 ffff 7fffffff"),
                named("a negative array count", "00000016 0000 0003 00000001 ffff ffff 0001 00001000 fffffffe"),
                named("a huge compact array count", "00000010 0003 000c 00000001 ffff 00 ffffffff07"),
                named("a varint without end", "00000013 0003 000c 00000001 ffff 00 ffffffffffffffff"),
                named("a string longer than the frame", "00000011 0003 0001 00000001 ffff 00000001 7fff 61"),
                named("a negative string length", "00000010 0003 0001 00000001 ffff 00000001 fffe"),
                named("a huge tagged field", "00000011 0003 000c 00000001 ffff 01 05 ffffffff07"),
                named("an HTTP request", HexFormat.of().formatHex("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8))));
    }

    @ParameterizedTest
    @MethodSource("badFrames")
    void w8ClosesOnlyTheConnectionThatSent(String hex) throws Exception {
        try (Connection offender = server.connect()) {
            offender.write(HexFormat.of().parseHex(hex.replace(" ", "")));

            assertThat(offender.isClosedByBroker()).isTrue();
        }
        assertUnharmed();
    }

    @Test
    void w8SurvivesARequestCutShortAtAnyByte() throws Exception {
        int version = 9;
        byte[] body = Connection.encode(Requests.produce(topic, Batches.of("cut")), version);
        for (int length = 0; length < body.length; length++) {
            try (Connection offender = server.connect()) {
                offender.send(offender.frame(ApiKeys.PRODUCE, version, Arrays.copyOf(body, length)));

                assertThat(offender.isClosedByBroker())
                        .as("closed after %d bytes", length)
                        .isTrue();
            }
        }
        assertUnharmed();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MIN_VALUE, Integer.MAX_VALUE, 400_000_000})
    void w8RefusesASnappyChunkOfLength(int length) throws Exception {
        MemoryRecords sound = Batches.of(CompressionType.SNAPPY, "value");
        int firstChunkAt = Batches.RECORDS_AT + 16;

        assertBatchFails(Batches.edited(sound, bytes -> bytes.putInt(firstChunkAt, length)));
    }

    @Test
    void w8RefusesARawSnappyBlockThatDeclaresGigabytes() throws Exception {
        byte[] declares2Gb = HexFormat.of().parseHex("f0ffffff07" + "0061".repeat(10));

        assertBatchFails(Batches.withPayload(Batches.of("value"), CompressionType.SNAPPY, declares2Gb));
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "SNAPPY", "LZ4", "ZSTD"})
    void w8RefusesBytesThatAreNotCompressedAsDeclared(CompressionType codec) throws Exception {
        assertBatchFails(Batches.withPayload(
                Batches.of("value"), codec, Texts.random(100).getBytes(UTF_8)));
    }

    @Test
    @MillraceOnly("Kafka sets no limit on the inflated size by default")
    void w8RefusesASmallBatchThatInflatesToAGigabyte() throws Exception {
        var compressed = new ByteArrayOutputStream();
        try (var record = new ZstdOutputStream(compressed, 1)) {
            // Length 2^30 + 10, attributes, two deltas, a null key, and a value length of 2^30.
            record.write(HexFormat.of().parseHex("9480808008" + "000000" + "01" + "8080808008"));
            var megabyte = new byte[1 << 20];
            for (int written = 0; written < 1 << 10; written++) {
                record.write(megabyte);
            }
            record.write(0);
        }

        assertBatchFails(Batches.withPayload(Batches.of("value"), CompressionType.ZSTD, compressed.toByteArray()));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 20, Integer.MAX_VALUE})
    void w8RefusesABatchThatDeclaresALengthOf(int length) throws Exception {
        assertBatchFails(Batches.edited(Batches.of("value"), bytes -> bytes.putInt(Batches.LENGTH_AT, length)));
    }

    /** Either an error or a closed connection will do. */
    private void assertBatchFails(MemoryRecords batch) throws Exception {
        try (Connection offender = server.connect()) {
            var request = offender.send(Requests.produce(topic, batch));
            if (!offender.isClosedByBroker()) {
                var response = only(partitions(offender.receive(request, ProduceResponseData.class)));
                assertThat(Errors.forCode(response.errorCode())).isNotEqualTo(Errors.NONE);
            }
        }
        assertUnharmed();
    }

    private void assertUnharmed() throws IOException {
        assertAppendedAt(partition.produce(Batches.of("unharmed")), 0);
    }
}
