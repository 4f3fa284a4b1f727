package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.PATIENCE;
import static io.millrace.acceptance.support.Server.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.consumer.error.OffsetOutOfRangeException;
import io.millrace.consumer.error.RecordDeserializationException;
import io.millrace.consumer.error.WakeupException;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Header;
import io.millrace.spi.record.TimestampType;
import io.millrace.spi.record.TopicPartition;
import io.millrace.spi.serializer.Deserializer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A consumer that picks its own partitions. */
class ReadingIT extends ConsumerFixture {
    /** For records dated 1970, which retention would delete in mid-test. */
    private static final Map<String, String> KEEP_FOR_EVER = Map.of("retention.ms", "-1");

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void readsWhatTheStockProducerCompressed(String codec) throws Exception {
        Topic topic = server.createTopic(1);
        List<String> written = new ArrayList<>(Texts.numbered(2000));
        written.add(1000, Texts.random(300_000));
        server.write(topic.partition(0), written, Map.of("compression.type", codec));

        try (var consumer = reader(topic, Map.of("max.partition.fetch.bytes", 20_000))) {
            assertThat(values(consumer, written.size())).isEqualTo(written);
        }
    }

    @Test
    void keepsEveryFieldAndTellsNullFromEmpty() throws Exception {
        Topic topic = server.createTopic(1, KEEP_FOR_EVER);
        try (var producer = server.producer(Map.of())) {
            var full = new ProducerRecord<>(topic.name(), 0, 1234L, "", "välue");
            full.headers().add("a", new byte[] {1}).add("ä", null);
            producer.send(full).get();
            producer.send(new ProducerRecord<String, String>(topic.name(), 0, 99L, null, null))
                    .get();
        }

        try (var consumer = reader(topic)) {
            var records = take(consumer, 2);

            assertThat(records)
                    .extracting(
                            ConsumerRecord::offset,
                            ConsumerRecord::timestamp,
                            ConsumerRecord::key,
                            ConsumerRecord::value,
                            ConsumerRecord::serializedValueSize)
                    .containsExactly(tuple(0L, 1234L, "", "välue", 6), tuple(1L, 99L, null, null, -1));
            assertThat(records.get(0).headers())
                    .containsExactly(new Header("a", new byte[] {1}), new Header("ä", null));
            assertThat(records.get(0).timestampType()).isEqualTo(TimestampType.CREATE_TIME);
        }
    }

    @Test
    void seeksByOffsetAndTimeAndKnowsItsLag() throws Exception {
        Topic topic = server.createTopic(1, KEEP_FOR_EVER);
        TopicPartition partition = partition(topic, 0);
        try (var producer = server.producer(Map.of())) {
            for (int i = 0; i < 10; i++) {
                var unused = producer.send(new ProducerRecord<>(topic.name(), 0, 1000L * i, null, "" + i));
            }
        }

        try (var consumer = reader(topic, Map.of("max.poll.records", 3))) {
            assertThat(consumer.partitionsFor(topic.name())).hasSize(1);
            assertThat(consumer.partitionsFor(Topic.uniqueName())).isEmpty();
            assertThat(consumer.listTopics()).containsKey(topic.name());
            assertThat(consumer.beginningOffsets(List.of(partition))).containsEntry(partition, 0L);
            assertThat(consumer.endOffsets(List.of(partition))).containsEntry(partition, 10L);
            assertThat(consumer.offsetsForTimes(Map.of(partition, 99_000L))).containsEntry(partition, null);
            long offset = consumer.offsetsForTimes(Map.of(partition, 3500L))
                    .get(partition)
                    .offset();

            consumer.seek(partition, offset);
            assertThat(values(consumer, 3)).isEqualTo(numbers(4, 7));
            assertThat(consumer.currentLag(partition)).hasValue(3);

            consumer.seekToBeginning(List.of(partition));
            assertThat(values(consumer, 3)).isEqualTo(numbers(0, 3));

            consumer.seekToEnd(List.of());
            assertThat(consumer.position(partition)).isEqualTo(10);
        }
    }

    @Test
    void aPausedPartitionWaitsWhileTheOthersFlow() throws Exception {
        Topic topic = server.createTopic(2);
        server.write(topic.partition(0), numbers(0, 10));
        try (var consumer = reader(topic, Map.of("max.poll.records", 2))) {
            assertThat(values(consumer, 2)).isEqualTo(numbers(0, 2));
            consumer.assign(List.of(partition(topic, 0), partition(topic, 1)));
            consumer.pause(List.of(partition(topic, 0)));
            server.write(topic.partition(0), numbers(10, 12));
            server.write(topic.partition(1), numbers(100, 106));

            assertThat(values(consumer, 6)).isEqualTo(numbers(100, 106));
            assertThat(consumer.paused()).containsExactly(partition(topic, 0));

            consumer.resume(consumer.paused());
            assertThat(values(consumer, 10)).isEqualTo(numbers(2, 12));
        }
    }

    @Test
    void aPoisonRecordIsReportedAfterItsPredecessorsUntilItIsSteppedOver() throws Exception {
        Topic topic = server.createTopic(1);
        server.write(topic.partition(0), List.of("1", "2", "poison", "4"));
        Deserializer<Integer> parsing = (name, data) -> Integer.valueOf(new String(data, UTF_8));

        try (MillraceConsumer<String, Integer> consumer = reader(topic, Map.of("value.deserializer", parsing))) {
            assertThat(values(consumer, 2)).containsExactly(1, 2);
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatExceptionOfType(RecordDeserializationException.class)
                        .isThrownBy(() -> consumer.poll(PATIENCE))
                        .withMessageContaining(topic.name() + "-0")
                        .withCauseInstanceOf(NumberFormatException.class)
                        .satisfies(error -> {
                            assertThat(error.offset()).isEqualTo(2);
                            assertThat(error.record().value()).asString(UTF_8).isEqualTo("poison");
                        });
            }

            consumer.seek(partition(topic, 0), 3);
            assertThat(values(consumer, 1)).containsExactly(4);
        }
    }

    @Test
    void recordsLostToRetentionAreReportedUnlessSkippingIsAskedFor() throws Exception {
        Topic topic = topicWith(10);
        server.deleteRecordsBefore(topic.partition(0), 6);

        try (var consumer = reader(topic)) {
            consumer.seek(partition(topic, 0), 2);
            assertThatExceptionOfType(OffsetOutOfRangeException.class)
                    .isThrownBy(() -> consumer.poll(PATIENCE))
                    .withMessageContaining("2 to 5")
                    .satisfies(loss -> consumer.seek(loss.topicPartition(), loss.resumeOffset()));
            assertThat(values(consumer, 4)).isEqualTo(numbers(6, 10));
        }
        try (var consumer = reader(topic, Map.of("on.data.loss", "skip"))) {
            consumer.seek(partition(topic, 0), 2);
            assertThat(values(consumer, 4)).isEqualTo(numbers(6, 10));
        }
    }

    @Test
    void k7ATopicThatIsCreatedAgainIsReadFromItsStart() throws Exception {
        Topic topic = topicWith(5);
        try (var consumer = reader(topic)) {
            take(consumer, 5);

            server.deleteTopic(topic);
            server.createTopic(new NewTopic(topic.name(), 1, (short) 1));
            server.write(topic.partition(0), numbers(100, 110));

            assertThat(values(consumer, 10)).isEqualTo(numbers(100, 110));
        }
    }

    @Test
    void theBatchViewResumesAtTheRecordWhoseVisitorThrew() throws Exception {
        Topic topic = topicWith(10);
        List<String> seen = new ArrayList<>();
        try (var consumer = reader(topic)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> patiently()
                            .until(() -> 0
                                    > consumer.pollBatch(MOMENT, record -> {
                                        if (record.offset() == 4) {
                                            consumer.close(); // Refused, since it would free the buffer under the view.
                                        }
                                    })));

            patiently().until(() -> {
                consumer.pollBatch(
                        MOMENT, record -> seen.add(UTF_8.decode(record.value()).toString()));
                return seen.size() >= 6;
            });
        }
        assertThat(seen).isEqualTo(numbers(4, 10));
    }

    @Test
    void interceptorsRunInOrderAndAFailingOneIsPassedOver() throws Exception {
        ConsumerInterceptor<String, String> first = record -> record.with(null, record.value() + "a");
        ConsumerInterceptor<String, String> failing = record -> {
            throw new IllegalStateException("expected");
        };
        ConsumerInterceptor<String, String> last = record -> record.with(null, record.value() + "b");

        try (var consumer = reader(topicWith(1), Map.of("interceptor.classes", List.of(first, failing, last)))) {
            assertThat(values(consumer, 1)).containsExactly("0ab");
        }
    }

    @Test
    void wakeupEndsOnePollFromAnotherThread() throws Exception {
        Topic topic = server.createTopic(1);
        try (var consumer = reader(topic)) {
            var waking = CompletableFuture.runAsync(consumer::wakeup);

            assertThatExceptionOfType(WakeupException.class).isThrownBy(() -> consumer.poll(PATIENCE));

            waking.get();
            assertThat(consumer.poll(MOMENT)).isEmpty();
        }
    }
}
