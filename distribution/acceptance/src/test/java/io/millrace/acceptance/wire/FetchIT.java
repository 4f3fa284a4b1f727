package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Requests.EARLIEST;
import static io.millrace.acceptance.support.Requests.at;
import static io.millrace.acceptance.support.Requests.fetch;
import static io.millrace.acceptance.support.Requests.waiting;
import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Texts;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FetchIT extends WireFixture {
    private static final String LARGE = Texts.random(10_000);

    @ParameterizedTest
    @ValueSource(ints = {4, 11, 12, 13})
    void f1SendsEmptyRecordsAndNeverNullForAnIdleOrFailedPartition(int version) throws Exception {
        var request = fetch(topic, at(0, 0), at(1, 5), at(9, 0));

        List<PartitionData> fetched = partitions(connection.call(request, version, FetchResponseData.class));

        assertThat(fetched)
                .extracting(data -> Errors.forCode(data.errorCode()), PartitionData::records)
                .containsExactlyInAnyOrder(
                        tuple(Errors.NONE, MemoryRecords.EMPTY),
                        tuple(Errors.OFFSET_OUT_OF_RANGE, MemoryRecords.EMPTY),
                        tuple(Errors.UNKNOWN_TOPIC_OR_PARTITION, MemoryRecords.EMPTY));
    }

    @ParameterizedTest(name = "partition limit {0}, request limit {1}")
    @CsvSource({"100, 1000000", "1000000, 100", "0, 0"})
    void f2LetsOnlyTheFirstPartitionWithDataExceedALimit(int partitionLimit, int requestLimit) throws Exception {
        partition(1).append(Batches.of(LARGE), Batches.of(LARGE));
        partition(2).append(Batches.of(LARGE));
        FetchPartition[] wanted = Stream.of(0, 2, 1)
                .map(index -> at(index, 0).setPartitionMaxBytes(partitionLimit))
                .toArray(FetchPartition[]::new);

        List<PartitionData> fetched = fetched(fetch(topic, wanted).setMaxBytes(requestLimit));

        assertThat(fetched)
                .extracting(
                        PartitionData::partitionIndex, data -> Batches.in(data).size())
                .containsExactly(tuple(0, 0), tuple(2, 1), tuple(1, 0));
    }

    @Test
    void f2FillsALimitWithTheBatchesThatFit() throws Exception {
        MemoryRecords batch = Batches.of(LARGE);
        partition.append(batch, batch, batch);
        int twoBatches = 2 * batch.sizeInBytes();

        assertThat(Batches.in(partition.fetch(at(0, 0).setPartitionMaxBytes(twoBatches))))
                .hasSize(2);
        assertThat(Batches.in(partition.fetch(at(0, 0).setPartitionMaxBytes(twoBatches - 1))))
                .hasSize(1);
    }

    @Test
    void f2CapsTheTotalWhateverTheClientAsksFor() throws Exception {
        int batches = 70;
        partition.append(Collections.nCopies(batches, Batches.of(Texts.random(1_000_000)))
                .toArray(MemoryRecords[]::new));

        PartitionData fetched = partition.fetch(at(0, 0).setPartitionMaxBytes(Integer.MAX_VALUE));

        assertThat(Batches.in(fetched).size()).isBetween(1, batches - 1);
        server.deleteTopic(topic);
    }

    @Test
    void f3HoldsAFetchBelowMinBytesUntilMaxWaitAndThenSendsWhatThereIs() throws Exception {
        partition.append(Batches.of("little"));
        long startNanos = System.nanoTime();

        var fetched = fetched(fetch(topic, at(0, 0)).setMinBytes(10_000).setMaxWaitMs(300));

        assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThan(Duration.ofMillis(290));
        assertThat(Batches.values(only(fetched))).containsExactly("little");
    }

    @Test
    void f3AnswersAsSoonAsThePartitionsTogetherHoldMinBytes() throws Exception {
        var request = connection.send(waiting(fetch(topic, at(0, 0), at(1, 0))).setMinBytes(15_000));

        appendElsewhere(0, Batches.of(LARGE));
        assertThat(connection.hasUnreadResponse()).isFalse();
        appendElsewhere(1, Batches.of(LARGE));

        assertThat(fetched(request)).extracting(Batches::values).containsExactly(List.of(LARGE), List.of(LARGE));
    }

    @Test
    void f3AnswersAtOnceWhenOnePartitionHasAnError() throws Exception {
        var fetched = fetched(waiting(fetch(topic, at(0, 0), at(1, 1))));

        assertThat(fetched)
                .extracting(data -> Errors.forCode(data.errorCode()))
                .containsExactly(Errors.NONE, Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void f3AnswersAWaitingFetchWhenItsTopicIsDeleted() throws Exception {
        var request = connection.send(waiting(fetch(topic, at(0, 0))));

        server.deleteTopic(topic);

        assertThat(Errors.forCode(only(fetched(request)).errorCode()))
                .isIn(Errors.UNKNOWN_TOPIC_ID, Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.NOT_LEADER_OR_FOLLOWER);
    }

    @Test
    void f4StartsAndEndsANewPartitionAt0() throws Exception {
        assertThat(partition.listOffset(EARLIEST).offset()).isZero();
        assertThat(partition.endOffset()).isZero();
        assertOffsets(partition.fetch(0), 0, 0);
    }

    @Test
    void f4IsEmptyAtTheEndAndOutOfRangeOnEitherSideOfTheLog() throws Exception {
        partition.append(Batches.of("a"), Batches.of("b"), Batches.of("c"));
        server.deleteRecordsBefore(topic.partition(0), 1);

        assertError(partition.fetch(-1).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertError(partition.fetch(0).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertThat(Batches.values(partition.fetch(1))).containsExactly("b", "c");
        assertThat(Batches.values(partition.fetch(3))).isEmpty();
        assertOffsets(partition.fetch(3), 1, 3);
        assertError(partition.fetch(4).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void returnsTheWholeBatchThatHoldsTheOffset() throws Exception {
        partition.append(Batches.of("a", "b"), Batches.of("c", "d", "e"));

        assertThat(Batches.values(partition.fetch(3))).containsExactly("c", "d", "e");
    }

    @ParameterizedTest
    @EnumSource
    void f5FindsTheLowestOffsetWhoseOwnTimestampIsLateEnough(CompressionType codec) throws Exception {
        int[] times = {20, 10, 40, 30, 15, 5, 60, 50, 70};
        for (int first = 0; first < times.length; first += 3) {
            partition.append(Batches.timed(codec, Arrays.copyOfRange(times, first, first + 3)));
        }

        for (int target = 0; target <= 75; target += 5) {
            int wanted = target;
            int offset = IntStream.range(0, times.length)
                    .filter(at -> times[at] >= wanted)
                    .findFirst()
                    .orElse(-1);
            assertThat(partition.listOffset(Batches.RECENTLY + target))
                    .as("lookup of %d", target)
                    .extracting(ListOffsetsPartitionResponse::offset, ListOffsetsPartitionResponse::timestamp)
                    .containsExactly((long) offset, offset < 0 ? -1 : Batches.RECENTLY + times[offset]);
        }
    }

    @Test
    void f5FindsNoRecordBelowTheLogStart() throws Exception {
        partition.append(Batches.timed(CompressionType.NONE, 10, 20, 30));
        server.deleteRecordsBefore(topic.partition(0), 2);

        assertThat(partition.listOffset(Batches.RECENTLY).offset()).isEqualTo(2);
    }

    private static void assertOffsets(PartitionData fetched, long start, long end) {
        assertError(fetched.errorCode(), Errors.NONE);
        assertThat(fetched)
                .extracting(
                        PartitionData::logStartOffset, PartitionData::lastStableOffset, PartitionData::highWatermark)
                .containsExactly(start, end, end);
    }
}
