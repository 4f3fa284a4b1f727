package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.assertRefused;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.xerial.snappy.Snappy;

class ProduceIT extends WireFixture {
    private static final short CONTROL_FLAG = 0x20;

    @Test
    void p1SendsNoResponseForAcks0() throws Exception {
        connection.send(Requests.produce(topic, Batches.of("unanswered")).setAcks((short) 0));

        assertAppendedAt(partition.produce(Batches.of("answered")), 1);
        assertThat(partition.values()).containsExactly("unanswered", "answered");
    }

    @Test
    void p1ClosesTheConnectionWhenAnAppendWithAcks0Fails() throws Exception {
        var absent = new Topic(Topic.uniqueName(), Uuid.randomUuid());

        connection.send(Requests.produce(absent, Batches.of("lost")).setAcks((short) 0));

        assertThat(connection.isClosedByBroker()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void p2RefusesAWrongChecksumAsCorrupt(CompressionType codec) throws Exception {
        byte[] bytes = Batches.bytes(Batches.of(codec, "one", "two"));
        bytes[Batches.CRC_AT] ^= 1;

        assertOnlyThisBatchIsRefused(MemoryRecords.readableRecords(ByteBuffer.wrap(bytes)), Errors.CORRUPT_MESSAGE);
    }

    static Stream<Arguments> headersThatDisagreeWithThreeRecords() {
        return Stream.of(CompressionType.NONE, CompressionType.LZ4)
                .flatMap(codec -> Stream.of(
                        arguments(codec, 3, 1),
                        arguments(codec, 3, 3),
                        arguments(codec, 2, 2),
                        arguments(codec, 4, 2),
                        arguments(codec, 2, 1),
                        arguments(codec, 4, 3),
                        arguments(codec, 0, -1)));
    }

    @ParameterizedTest(name = "{0}, count {1}, last offset delta {2}")
    @MethodSource("headersThatDisagreeWithThreeRecords")
    void p2RefusesAHeaderThatDisagreesWithTheRecords(CompressionType codec, int count, int lastDelta) throws Exception {
        MemoryRecords batch = Batches.edited(
                Batches.of(codec, "one", "two", "three"),
                bytes -> bytes.putInt(Batches.RECORD_COUNT_AT, count).putInt(Batches.LAST_OFFSET_DELTA_AT, lastDelta));

        assertOnlyThisBatchIsRefused(batch, Errors.INVALID_RECORD);
    }

    @Test
    @MillraceOnly("Kafka renumbers the records")
    void p2RefusesARecordWhoseOffsetDeltaIsOutOfPlace() throws Exception {
        int firstOffsetDeltaAt = Batches.RECORDS_AT + 3;
        byte varintOf1 = 2;

        assertOnlyThisBatchIsRefused(
                Batches.edited(Batches.of("one", "two"), bytes -> bytes.put(firstOffsetDeltaAt, varintOf1)),
                Errors.INVALID_RECORD);
    }

    @Test
    void p2RefusesAControlBatchFromAClient() throws Exception {
        assertOnlyThisBatchIsRefused(
                Batches.edited(Batches.of("marker"), bytes -> bytes.putShort(Batches.ATTRIBUTES_AT, CONTROL_FLAG)),
                Errors.INVALID_RECORD);
    }

    @ParameterizedTest
    @EnumSource
    void p3WorksOutAMaxTimestampThatTheClientLeftUnset(CompressionType codec) throws Exception {
        partition.append(
                Batches.edited(Batches.timed(codec, 10, 30, 20), bytes -> bytes.putLong(Batches.MAX_TIMESTAMP_AT, -1)));

        assertThat(only(partition.batches()).maxTimestamp()).isEqualTo(Batches.RECENTLY + 30);
        assertThat(partition.listOffset(Batches.RECENTLY + 25).offset()).isEqualTo(1);
    }

    @Test
    void p4ReadsSnappyBothRawAndFramed() throws Exception {
        String large = Texts.random(100_000);
        MemoryRecords plain = Batches.of("raw", large);

        partition.append(
                Batches.withPayload(plain, CompressionType.SNAPPY, Snappy.compress(Batches.payload(plain))),
                Batches.of(CompressionType.SNAPPY, "framed", large));

        assertThat(partition.values()).containsExactly("raw", large, "framed", large);
    }

    @Test
    void p4WritesTheVersionsOfTheSnappyFramingBigEndian() throws Exception {
        assertThat(HexFormat.of().formatHex(recompressed("snappy"), 0, 16))
                .isEqualTo("82534e4150505900" + "00000001" + "00000001");
    }

    @Test
    void p4WritesLz4FramesWithIndependentBlocks() throws Exception {
        int flagsAt = 4;
        int independentBlocks = 0x20;

        assertThat(recompressed("lz4")[flagsAt] & independentBlocks).isEqualTo(independentBlocks);
    }

    @Test
    void p9RefusesAnUnknownPartitionOrTopic() throws Exception {
        var request = Requests.produce(new Topic(Topic.uniqueName(), Uuid.randomUuid()), Batches.of("lost"));

        assertRefused(partition(3).produce(Batches.of("lost")), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertRefused(partition(-1).produce(Batches.of("lost")), Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertRefused(
                only(partitions(connection.call(request, 12, ProduceResponseData.class))),
                Errors.UNKNOWN_TOPIC_OR_PARTITION);
        assertRefused(
                only(partitions(connection.call(request, 13, ProduceResponseData.class))), Errors.UNKNOWN_TOPIC_ID);
    }

    @Test
    void p9RefusesABatchOneByteOverTheLimit() throws Exception {
        MemoryRecords fits = Batches.of("x".repeat(1000));
        RawPartition limited = partitionOfNewTopic(Map.of("max.message.bytes", String.valueOf(fits.sizeInBytes())));

        assertRefused(limited.produce(Batches.of("x".repeat(1001))), Errors.MESSAGE_TOO_LARGE);
        assertAppendedAt(limited.produce(fits), 0);
    }

    @Test
    void p9RefusesAcksOtherThan0And1AndAll() throws Exception {
        var request = Requests.produce(topic, Batches.of("lost")).setAcks((short) 2);

        assertRefused(
                only(partitions(connection.call(request, ProduceResponseData.class))), Errors.INVALID_REQUIRED_ACKS);
        assertThat(partition.endOffset()).isZero();
    }

    @Test
    void p9AsksForNoMoreInSyncReplicasThanThePartitionHas() throws Exception {
        RawPartition single = partitionOfNewTopic(Map.of("min.insync.replicas", "2"));

        assertAppendedAt(single.produce(Batches.of("kept")), 0);
        assertThat(single.values()).containsExactly("kept");
    }

    @Test
    void c7RefusesANullKeyOnACompactedTopicButTakesAnEmptyOne() throws Exception {
        RawPartition compacted = partitionOfNewTopic(Map.of("cleanup.policy", "compact"));
        var emptyKey = new SimpleRecord(Batches.RECENTLY, new byte[0], new byte[0]);

        assertRefused(compacted.produce(Batches.of("no key")), Errors.INVALID_RECORD);
        assertAppendedAt(compacted.produce(MemoryRecords.withRecords(Compression.NONE, emptyKey)), 0);
    }

    @Test
    void storesABatchByteForByteApartFromItsOffsetAndLeaderEpoch() throws Exception {
        MemoryRecords sent = Batches.of(CompressionType.ZSTD, "one", "two");
        partition.append(Batches.of("first"), sent);
        int epoch = partition.leaderEpoch();

        assertThat(partition.fetch(1).records())
                .isEqualTo(Batches.edited(sent, bytes -> bytes.putLong(0, 1).putInt(12, epoch)));
    }

    /** What the broker stores when it has to compress a batch of several 64 KiB blocks itself. */
    private byte[] recompressed(String codec) throws Exception {
        RawPartition compressing = partitionOfNewTopic(Map.of("compression.type", codec));
        List<String> values = Texts.numbered(3000);
        compressing.append(Batches.of(values.toArray(String[]::new)));
        assertThat(compressing.values()).isEqualTo(values);
        return Batches.payload((MemoryRecords) compressing.fetch(0).records());
    }

    private void assertOnlyThisBatchIsRefused(MemoryRecords batch, Errors expected) throws IOException {
        var request = Requests.produce(topic, Batches.of("before"), batch, Batches.of("after"));

        List<PartitionProduceResponse> responses = partitions(connection.call(request, ProduceResponseData.class));

        assertAppendedAt(responses.get(0), 0);
        assertRefused(responses.get(1), expected);
        assertAppendedAt(responses.get(2), 0);
        assertAppendedAt(partition(1).produce(Batches.of("sound")), 0);
    }
}
