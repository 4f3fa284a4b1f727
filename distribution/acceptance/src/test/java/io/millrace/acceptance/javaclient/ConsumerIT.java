package io.millrace.acceptance.javaclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedServer.class)
record ConsumerIT(Server server) {
    @Test
    void aLongPollEndsWhenARecordArrives() throws Exception {
        TopicPartition partition = server.createTopic(1).partition(0);
        int beyondPatienceMs = (int) Server.PATIENCE.multipliedBy(2).toMillis();
        var consumer = server.consumer(
                partition, Map.of("fetch.max.wait.ms", beyondPatienceMs, "request.timeout.ms", 2 * beyondPatienceMs));
        try {
            for (String value : List.of("first", "second")) {
                assertThat(consumer.poll(Duration.ofMillis(200))).isEmpty();

                server.write(partition, List.of(value));

                assertThat(consumer.poll(Server.PATIENCE))
                        .extracting(ConsumerRecord::value)
                        .containsExactly(value);
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"read_uncommitted", "read_committed"})
    void readsManyPartitionsInOrderThroughSmallFetches(String isolation) throws Exception {
        Topic topic = server.createTopic(8);
        List<TopicPartition> partitions =
                IntStream.range(0, 8).mapToObj(topic::partition).toList();
        List<String> values = Texts.numbered(300);
        for (TopicPartition partition : partitions) {
            server.write(partition, values, Map.of("batch.size", 2000));
        }
        var read = new ArrayList<ConsumerRecord<String, String>>();

        try (var consumer = server.consumer(
                partitions.get(0),
                Map.of("isolation.level", isolation, "fetch.max.bytes", 5000, "fetch.max.wait.ms", 10))) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            while (read.size() < partitions.size() * values.size()) {
                assertThat(consumer.poll(Server.PATIENCE)).isNotEmpty().allSatisfy(read::add);
            }
        }

        assertThat(partitions)
                .allSatisfy(partition -> assertThat(read)
                        .filteredOn(record -> record.partition() == partition.partition())
                        .extracting(ConsumerRecord::value)
                        .isEqualTo(values));
    }

    @Test
    void reportsAPositionPastTheEnd() throws Exception {
        TopicPartition partition = server.createTopic(1).partition(0);
        try (var consumer = server.consumer(partition, Map.of("auto.offset.reset", "none"))) {
            consumer.seek(partition, 1);

            assertThatThrownBy(() -> consumer.poll(Server.PATIENCE)).isInstanceOf(OffsetOutOfRangeException.class);
        }
    }
}
