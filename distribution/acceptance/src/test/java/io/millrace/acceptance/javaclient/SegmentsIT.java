package io.millrace.acceptance.javaclient;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a broker of its own, because segment files are sure to be complete only after a stop. */
class SegmentsIT {
    private static final int SEGMENT_BYTES = 1 << 20;

    @TempDir
    private Path dataDir;

    @AutoClose
    private Server server;

    @BeforeEach
    void start() {
        server = Server.start(dataDir);
    }

    @Test
    void rollsBySizeAndThenSeeksAndDeletesAcrossSegments() throws Exception {
        Topic topic = server.createTopic(1, Map.of("segment.bytes", String.valueOf(SEGMENT_BYTES)));
        TopicPartition partition = topic.partition(0);
        int count = 1000;
        try (var producer = server.producer(Map.of())) {
            for (int offset = 0; offset < count; offset++) {
                var unused = producer.send(new ProducerRecord<>(
                        topic.name(), 0, Batches.RECENTLY + offset, "key " + offset, Texts.random(5000)));
            }
        }
        assertSeeksBelow(partition, count);

        assertThat(segmentSizesAfterAStop()).hasSize(5).allMatch(size -> size <= SEGMENT_BYTES);

        server.restart();
        assertSeeksBelow(partition, count);
        assertThat(server.deleteRecordsBefore(partition, 500)).isEqualTo(500);
        assertThat(server.read(partition))
                .extracting(ConsumerRecord::key)
                .isEqualTo(IntStream.range(500, count)
                        .mapToObj(offset -> "key " + offset)
                        .toList());
    }

    @Test
    void rollsOnceSegmentMsHasPassed() throws Exception {
        TopicPartition partition =
                server.createTopic(1, Map.of("segment.ms", "1")).partition(0);
        server.write(partition, List.of("first"));
        long writtenAt = System.currentTimeMillis();
        Server.patiently().until(() -> System.currentTimeMillis() > writtenAt + 1);

        server.write(partition, List.of("second"));

        assertThat(server.readValues(partition)).containsExactly("first", "second");
        assertThat(segmentSizesAfterAStop()).hasSize(2);
    }

    /** Retention drops whole segments by their newest timestamp, so a backfill must not end up in one. */
    @Test
    void rollsOnceTheTimestampsOfASegmentSpanMoreThanSegmentMs() throws Exception {
        Topic topic = server.createTopic(1, Map.of("segment.ms", "600000"));
        try (Connection connection = server.connect()) {
            for (int millisLater : List.of(0, 1000, 700_000)) {
                new RawPartition(connection, topic).append(Batches.timed(CompressionType.NONE, millisLater));
            }
        }

        assertThat(segmentSizesAfterAStop()).hasSize(2);
    }

    private void assertSeeksBelow(TopicPartition partition, long end) throws Exception {
        try (var consumer =
                server.consumer(partition, Map.of("max.partition.fetch.bytes", 1, "fetch.max.wait.ms", 10))) {
            for (long offset = end - 1; offset >= 0; offset -= 37) {
                assertThat(server.offset(partition, OffsetSpec.forTimestamp(Batches.RECENTLY + offset))
                                .offset())
                        .isEqualTo(offset);
                consumer.seek(partition, offset);
                assertThat(consumer.poll(Server.PATIENCE).iterator().next().key())
                        .isEqualTo("key " + offset);
            }
        }
    }

    private List<Long> segmentSizesAfterAStop() throws IOException {
        server.process().stop();
        try (Stream<Path> files = Files.walk(dataDir)) {
            return files.filter(file -> file.toString().endsWith(".log"))
                    .filter(file -> !dataDir.relativize(file).toString().contains("metadata"))
                    .map(file -> file.toFile().length())
                    .toList();
        }
    }
}
