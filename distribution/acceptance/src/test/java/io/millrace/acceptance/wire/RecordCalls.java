package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.Requests;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsPartition;
import org.apache.kafka.common.message.DeleteRecordsRequestData.DeleteRecordsTopic;
import org.apache.kafka.common.message.DeleteRecordsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** The cases of {@link EveryVersionIT} that write, read and find records. */
final class RecordCalls {
    private RecordCalls() {}

    static void produce(Call call) throws Exception {
        if (call.version() < ApiKeys.PRODUCE.oldestVersion()) {
            refusesProduceFromBeforeRecordBatches(call);
            return;
        }
        var request = Requests.produce(call.topic(), Batches.of("new"));

        PartitionProduceResponse response = only(partitions(call.make(request, ProduceResponseData.class)));

        call.assertSucceeded(response.errorCode(), response.errorMessage());
        assertThat(response)
                .isEqualTo(new PartitionProduceResponse().setBaseOffset(2).setLogStartOffset(call.since(5, 0, -1)));
        assertThat(call.partition().values()).containsExactly("at 10", "at 20", "new");
    }

    /** These versions are advertised only so that librdkafka compresses. */
    private static void refusesProduceFromBeforeRecordBatches(Call call) throws Exception {
        var oldFormat = MemoryRecords.withRecords(
                RecordBatch.MAGIC_VALUE_V1, Compression.NONE, new SimpleRecord(1, new byte[1]));
        byte[] version3 = Connection.encode(Requests.produce(call.topic(), oldFormat), 3);
        byte[] withoutTransactionalId = Arrays.copyOfRange(version3, Short.BYTES, version3.length);
        try (Connection old = call.server().connect()) {
            var request = old.send(old.frame(ApiKeys.PRODUCE, call.version(), withoutTransactionalId));
            if (!old.isClosedByBroker()) {
                int errorCodeAt =
                        Integer.BYTES + Short.BYTES + call.topic().name().length() + 2 * Integer.BYTES;
                assertThat(Errors.forCode(old.receiveBody(request).slice().getShort(errorCodeAt)))
                        .isIn(Errors.UNSUPPORTED_VERSION, Errors.UNSUPPORTED_FOR_MESSAGE_FORMAT);
            }
        }
        assertThat(call.partition().endOffset()).isEqualTo(2);
    }

    static void initProducerId(Call call) throws Exception {
        long earlierId = call.server().newProducerId();

        var response = call.make(Requests.initProducerId(), InitProducerIdResponseData.class);

        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.producerId()).isNotNegative().isNotEqualTo(earlierId);
        assertThat(response.producerEpoch()).isZero();
        assertAppendedAt(call.partition().produce(Batches.idempotent(response.producerId(), 0, 0, "new")), 2);
    }

    static void fetch(Call call) throws Exception {
        var response = call.make(Requests.fetch(call.topic(), Requests.at(0, 0)), FetchResponseData.class);

        PartitionData fetched = only(partitions(response));
        assertThat(only(response.responses()).topic())
                .isEqualTo(call.since(13, "", call.topic().name()));
        assertThat(only(response.responses()).topicId())
                .isEqualTo(call.since(13, call.topic().id(), Uuid.ZERO_UUID));
        assertThat(Batches.values(fetched)).containsExactly("at 10", "at 20");
        assertThat(fetched.highWatermark()).isEqualTo(2);
        assertThat(fetched.lastStableOffset()).isEqualTo(2);
        assertThat(fetched.logStartOffset()).isEqualTo(call.since(5, 0L, -1L));
        assertThat(fetched.preferredReadReplica()).isEqualTo(-1);
    }

    static void listOffsets(Call call) throws Exception {
        var request =
                Requests.listOffsets(call.topic(), new ListOffsetsPartition().setTimestamp(Batches.RECENTLY + 11));

        var response = call.make(request, ListOffsetsResponseData.class);

        assertThat(only(response.topics()).partitions())
                .containsExactly(new ListOffsetsPartitionResponse()
                        .setOffset(1)
                        .setTimestamp(Batches.RECENTLY + 20)
                        .setLeaderEpoch(call.since(4, 0, -1)));
    }

    static void offsetForLeaderEpoch(Call call) throws Exception {
        var request = Requests.endOfEpoch(call.topic(), new OffsetForLeaderPartition().setLeaderEpoch(0));

        var response = call.make(request, OffsetForLeaderEpochResponseData.class);

        assertThat(only(response.topics()).partitions())
                .containsExactly(new EpochEndOffset().setLeaderEpoch(0).setEndOffset(2));
    }

    static void deleteRecords(Call call) throws Exception {
        var topic = new DeleteRecordsTopic()
                .setName(call.topic().name())
                .setPartitions(List.of(new DeleteRecordsPartition().setOffset(1)));
        var request =
                new DeleteRecordsRequestData().setTimeoutMs(Requests.TIMEOUT_MS).setTopics(List.of(topic));

        var result =
                only(only(call.make(request, DeleteRecordsResponseData.class).topics())
                        .partitions());

        assertError(result.errorCode(), Errors.NONE);
        assertThat(result.lowWatermark()).isEqualTo(1);
        assertThat(call.partition().listOffset(Requests.EARLIEST).offset()).isEqualTo(1);
    }
}
