package io.millrace.protocol.message;

import static io.millrace.protocol.Wire.decode;
import static io.millrace.protocol.Wire.encode;
import static io.millrace.protocol.Wire.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.Records;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.FetchResponse.FetchableTopicResponse;
import io.millrace.protocol.message.FetchResponse.PartitionData;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopic;
import io.millrace.protocol.message.ProduceResponse.PartitionProduceResponse;
import io.millrace.protocol.message.ProduceResponse.TopicProduceResponse;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireQuirksTest {
    private static final String PRODUCE_V0_BEFORE_RECORDS = "0001 00000064 00000001 000174 00000001 00000005";

    @Test
    void w2ProduceIsReadAndAnsweredFromVersionZero() {
        var request = decode(ProduceRequest::read, 0, hex(PRODUCE_V0_BEFORE_RECORDS + "00000001 aa"));
        var partition =
                new PartitionProduceResponse().index(5).errorCode((short) 35).baseOffset(-1);
        var response = new ProduceResponse()
                .responses(List.of(new TopicProduceResponse().name("t").partitionResponses(List.of(partition))));

        assertThat(ApiKey.PRODUCE.lowestVersion()).isZero();
        assertThat(request.topicData().get(0).partitionData().get(0).index()).isEqualTo(5);
        assertThat(encode(response, 0)).isEqualTo(hex("00000001 000174 00000001 00000005 0023 ffffffffffffffff"));
    }

    @Test
    void w3NullAndEmptyTopicListsDifferFromVersionOne() {
        assertThat(decode(MetadataRequest::read, 1, hex("ffffffff")).topics()).isNull();
        assertThat(decode(MetadataRequest::read, 1, hex("00000000")).topics()).isEmpty();
        assertThat(encode(new MetadataRequest().topics(null), 0)).isEqualTo(hex("00000000"));
    }

    @Test
    void w4IgnoresBytesAfterTheLastField() {
        assertThat(decode(MetadataRequest::read, 12, hex("00000000 01 00 00")).topics())
                .isNull();
    }

    @Test
    void w4SkipsUnknownTaggedFields() {
        var metadata = decode(MetadataRequest::read, 9, hex("02 0274 01 05 02 abcd 01 00 00 00"));
        var versions = decode(ApiVersionsResponse::read, 3, hex("0000 01 00000000 02 63 01 ff 03 02 01ee"));

        assertThat(metadata).isEqualTo(new MetadataRequest().topics(List.of(new MetadataRequestTopic().name("t"))));
        assertThat(versions).isEqualTo(new ApiVersionsResponse().zkMigrationReady(true));
    }

    @Test
    void w7EveryUnsetNullableErrorMessageIsNull() throws Exception {
        int checked = 0;
        for (Twin twin : Twin.all()) {
            for (Class<?> struct : twin.ours().getNestMembers()) {
                for (var field : RandomValues.fieldsOf(struct)) {
                    if (field.getName().matches("(?i).*errorMessage")
                            && field.getAnnotatedType().getAnnotations().length > 0) {
                        Object blank = struct.getConstructor().newInstance();
                        assertThat(struct.getMethod(field.getName()).invoke(blank))
                                .as("%s", field)
                                .isNull();
                        checked++;
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(50);
    }

    @Test
    void w7ANullStringIsWrittenEmptyWhereItMayNotBeNull() {
        assertThat(decode(JoinGroupResponse::read, 6, encode(new JoinGroupResponse(), 6))
                        .protocolName())
                .isEmpty();
        assertThat(decode(JoinGroupResponse::read, 7, encode(new JoinGroupResponse(), 7))
                        .protocolName())
                .isNull();
    }

    @Test
    void f1UnsetRecordsHaveLengthZero() {
        var topic = new FetchableTopicResponse().partitions(List.of(new PartitionData()));

        assertThat(encode(new FetchResponse().responses(List.of(topic)), 4)).endsWith(hex("00000000 00000000"));
    }

    @Test
    void f1NullRecordsAreReadAsEmpty() {
        var request = decode(ProduceRequest::read, 0, hex(PRODUCE_V0_BEFORE_RECORDS + "ffffffff"));

        assertThat(recordsOf(request)).isSameAs(Records.EMPTY).isInstanceOf(BufferRecords.class);
    }

    @Test
    void recordsAreAnUnretainedSliceOfTheFrame() {
        ByteBuf frame = Unpooled.wrappedBuffer(hex(PRODUCE_V0_BEFORE_RECORDS + "00000001 aa"));
        var records = (BufferRecords) recordsOf(ProduceRequest.read(new WireReader(frame), (short) 0));

        frame.setByte(frame.writerIndex() - 1, 7);

        assertThat(records.bytes().getByte(0)).isEqualTo((byte) 7);
        assertThat(frame.refCnt()).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "1, 7fffffff, length is 2147483647",
        "1, fffffffe, length is -2",
        "0, ffffffff, array is null",
        "1, 00000001 ffff, string is null",
        "1, 00000001 8000, length is -32768",
        "1, 00000001 7fff 61, length is 32767",
        "9, ffffffff07, length is 2147483646",
        "9, ffffffff0f, more than 31 bits",
        "9, 808080808000, more than 31 bits",
        "9, 00 000000 01 00 ffffffff07, length is 2147483647",
        "9, 00 000000 ffffffff07, ends in the middle",
        "14, 00, no version 14"
    })
    void w8AnImpossibleLengthIsNamed(int version, String bytes, String cause) {
        assertThatThrownBy(() -> decode(MetadataRequest::read, version, hex(bytes)))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void w8ATaggedFieldCannotReachPastItsSize() {
        byte[] shortEpoch = hex("0000 01 00000000 01 01 04 0000000000000000");

        assertThatThrownBy(() -> decode(ApiVersionsResponse::read, 3, shortEpoch))
                .isInstanceOf(MalformedMessageException.class);
    }

    @Test
    void w8AStringThatCouldNotBeWrittenBackIsRefused() {
        assertThat(decode(MetadataRequest::read, 1, hex("00000001 7fff" + "61".repeat(32_767)))
                        .topics())
                .hasSize(1);
        assertThatThrownBy(() -> decode(MetadataRequest::read, 1, hex("00000001 7fff" + "ff".repeat(32_767))))
                .isInstanceOf(MalformedMessageException.class);
        assertThatThrownBy(
                        () -> decode(MetadataRequest::read, 9, hex("02 818002" + "61".repeat(32_768) + "0000000000")))
                .hasMessageContaining("32768 bytes");
    }

    @Test
    void w8TheArraysOfOneMessageShareALimit() {
        var half = new OffsetFetchRequestTopic().partitionIndexes(Collections.nCopies(499_999, 0));
        byte[] atLimit = encode(new OffsetFetchRequest().topics(List.of(half, half)), 1);
        byte[] overLimit =
                encode(new OffsetFetchRequest().topics(List.of(half, half, new OffsetFetchRequestTopic())), 1);
        var generous = new WireReader(Unpooled.wrappedBuffer(overLimit), 1_000_001);

        assertThat(decode(OffsetFetchRequest::read, 1, atLimit).topics()).hasSize(2);
        assertThatThrownBy(() -> decode(OffsetFetchRequest::read, 1, overLimit))
                .isInstanceOf(MalformedMessageException.class)
                .hasMessageContaining("more than 1000000 array elements");
        assertThat(OffsetFetchRequest.read(generous, (short) 1).topics()).hasSize(3);
    }

    @Test
    void aTaggedStructCanBeFilledThroughItsGetter() {
        var request = new FetchRequest();
        request.replicaState().replicaId(3);

        assertThat(decode(FetchRequest::read, 15, encode(request, 15))
                        .replicaState()
                        .replicaId())
                .isEqualTo(3);
    }

    @Test
    void toStringIsOneLineWithoutPayloads() {
        assertThat(new SaslAuthenticateRequest().authBytes(new byte[] {1, 2}))
                .hasToString("SaslAuthenticateRequest(authBytes=2 bytes)");
        assertThat(new DeleteGroupsRequest().groupsNames(List.of("a\"\nb")))
                .hasToString("DeleteGroupsRequest(groupsNames=[\"a\\\"\\u000ab\"])");
    }

    private static Records recordsOf(ProduceRequest request) {
        return request.topicData().get(0).partitionData().get(0).records();
    }
}
