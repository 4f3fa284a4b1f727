package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Requests.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Responses;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;

/** One request cannot take much of the node's time or memory. */
class FairnessIT extends WireFixture {
    private static MemoryRecords[] copies(int count, MemoryRecords batch) {
        return Collections.nCopies(count, batch).toArray(MemoryRecords[]::new);
    }

    @Test
    void aPartitionNamedTwiceIsNotSearched() throws Exception {
        var request = Requests.listOffsets(topic, new ListOffsetsPartition().setTimestamp(0));
        request.topics()
                .get(0)
                .setPartitions(List.of(
                        new ListOffsetsPartition().setTimestamp(0),
                        new ListOffsetsPartition().setTimestamp(1),
                        new ListOffsetsPartition().setTimestamp(0).setPartitionIndex(1)));

        var answers = Responses.only(
                        connection.call(request, ListOffsetsResponseData.class).topics())
                .partitions();

        assertThat(answers)
                .isNotEmpty()
                .allSatisfy(answer -> Responses.assertError(
                        answer.errorCode(), answer.partitionIndex() == 0 ? Errors.INVALID_REQUEST : Errors.NONE));
    }

    @Test
    @MillraceOnly("Kafka sets no limit on the inflated size by default")
    void w8TheBatchesOfARequestShareTheLimitOnInflating() throws Exception {
        Topic wide = server.createTopic(20);
        var request = Requests.produce(wide, copies(20, Batches.of(CompressionType.ZSTD, "0".repeat(16 << 20))));

        var answers = Responses.partitions(connection.call(request, ProduceResponseData.class));

        answers.subList(0, 16).forEach(answer -> Responses.assertAppendedAt(answer, 0));
        answers.subList(16, 20).forEach(answer -> Responses.assertRefused(answer, Errors.MESSAGE_TOO_LARGE));
    }

    @Test
    @MillraceOnly("Kafka copies no records")
    void aResponseCopiesOnlyAFewMegabytes() throws Exception {
        Topic wide = server.createTopic(400);
        connection.call(
                Requests.produce(wide, copies(400, Batches.of(Texts.random(12_000)))), ProduceResponseData.class);
        var all = IntStream.range(0, 400).mapToObj(index -> at(index, 0)).toArray(FetchPartition[]::new);

        List<PartitionData> found = fetched(Requests.fetch(wide, all));

        assertThat(found.stream().mapToInt(data -> data.records().sizeInBytes()).sum())
                .isBetween(2 << 20, 3 << 20);
    }

    @Test
    @MillraceOnly("Kafka does not read the next request meanwhile")
    void aWaitingFetchYieldsToALargeRequestBehindIt() throws Exception {
        var waiting =
                connection.send(Requests.fetch(topic, at(1, 0)).setMinBytes(1).setMaxWaitMs(Integer.MAX_VALUE));
        var large = connection.send(Requests.produce(topic, Batches.of(Texts.random(500_000))));

        assertThat(Batches.in(Responses.only(fetched(waiting)))).isEmpty();
        Responses.assertAppendedAt(
                Responses.only(Responses.partitions(connection.receive(large, ProduceResponseData.class))), 0);
    }
}
