package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.assertRefused;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Requests;
import java.io.IOException;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IdempotenceIT extends WireFixture {
    private long producerId;

    @BeforeEach
    void initProducer() throws IOException {
        producerId = server.newProducerId();
    }

    @Test
    void p5AnswersAnyOfTheLastFiveBatchesWithItsFirstOffset() throws Exception {
        for (int sequence = 0; sequence < 12; sequence += 2) {
            assertAppendedAt(produce(0, sequence, "a", "b"), sequence);
        }

        for (int sequence = 2; sequence < 12; sequence += 2) {
            assertAppendedAt(produce(0, sequence, "a", "b"), sequence);
        }
        assertRefused(produce(0, 0, "a", "b"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(partition.endOffset()).isEqualTo(12);
    }

    @Test
    void p5AnswersAResendThatOvertakesTheAcknowledgementOnceItIsReadable() throws Exception {
        try (Connection retrying = server.connect()) {
            for (int sequence = 0; sequence < 50; sequence++) {
                MemoryRecords batch = Batches.idempotent(producerId, 0, sequence, "once");
                var first = connection.send(Requests.produce(topic, batch));
                var again = new RawPartition(retrying, topic);

                assertAppendedAt(again.produce(batch), sequence);
                assertThat(again.endOffset()).isEqualTo(sequence + 1);
                assertAppendedAt(only(partitions(connection.receive(first, ProduceResponseData.class))), sequence);
            }
        }
    }

    @Test
    void refusesAGapInTheSequenceUntilItIsFilled() throws Exception {
        assertAppendedAt(produce(0, 0, "zero"), 0);

        assertRefused(produce(0, 2, "two"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertAppendedAt(produce(0, 1, "one"), 1);
        assertAppendedAt(produce(0, 2, "two"), 2);
    }

    @Test
    void keepsSequencesApartByProducerAndByPartition() throws Exception {
        long otherId = server.newProducerId();

        assertAppendedAt(produce(0, 0, "mine"), 0);
        assertAppendedAt(partition.produce(Batches.idempotent(otherId, 0, 0, "theirs")), 1);
        assertAppendedAt(partition(1).produce(Batches.idempotent(producerId, 0, 0, "elsewhere")), 0);
        assertThat(partition(1).values()).containsExactly("elsewhere");
    }

    @Test
    void p6AcceptsAnUnknownProducerAtAnySequenceOnceThePartitionHasHeldRecords() throws Exception {
        partition.append(Batches.of("deleted"));
        server.deleteRecordsBefore(topic.partition(0), 1);

        assertAppendedAt(produce(0, 41, "continued"), 1);
        assertAppendedAt(produce(0, 42, "next"), 2);
    }

    @Test
    void p6LetsAProducerContinueAfterItsRecordsWereDeleted() throws Exception {
        assertAppendedAt(produce(0, 0, "a", "b"), 0);
        server.deleteRecordsBefore(topic.partition(0), 2);

        assertAppendedAt(produce(0, 2, "c"), 2);
    }

    @Test
    void p6LetsAProducerRaiseItsEpochAtSequence0AndFencesTheOldOne() throws Exception {
        assertAppendedAt(produce(0, 0, "old"), 0);

        assertRefused(produce(1, 1, "not from 0"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertAppendedAt(produce(1, 0, "new"), 1);
        assertRefused(produce(0, 1, "stale"), Errors.INVALID_PRODUCER_EPOCH);
    }

    @Test
    @MillraceOnly("Kafka accepts the second batch")
    void p7RefusesASecondBatchThatArrivesFirstOnANewPartition() throws Exception {
        assertRefused(produce(0, 1, "second"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);

        assertAppendedAt(produce(0, 0, "first"), 0);
        assertAppendedAt(produce(0, 1, "second"), 1);
    }

    @Test
    void p8FollowsTheHighestSequenceWith0() throws Exception {
        partition.append(Batches.of("not new any more"));

        assertAppendedAt(produce(0, Integer.MAX_VALUE, "highest"), 1);
        assertAppendedAt(produce(0, 0, "wrapped"), 2);
        assertAppendedAt(produce(0, Integer.MAX_VALUE, "highest"), 1);
        assertThat(partition.endOffset()).isEqualTo(3);
    }

    @Test
    void p8WrapsTheSequenceInTheMiddleOfABatch() throws Exception {
        partition.append(Batches.of("not new any more"));

        assertAppendedAt(produce(0, Integer.MAX_VALUE - 1, "a", "b", "c", "d"), 1);
        assertRefused(produce(0, 0, "c"), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertAppendedAt(produce(0, 2, "e"), 5);
        assertAppendedAt(produce(0, Integer.MAX_VALUE - 1, "a", "b", "c", "d"), 1);
        assertThat(partition.endOffset()).isEqualTo(6);
    }

    private PartitionProduceResponse produce(int epoch, int sequence, String... values) throws IOException {
        return partition.produce(Batches.idempotent(producerId, epoch, sequence, values));
    }
}
