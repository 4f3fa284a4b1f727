package io.millrace.acceptance.javaclient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Topic;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SharedServer.class)
class OffsetsIT {
    private Server server;
    private TopicPartition written;
    private TopicPartition empty;

    @BeforeEach
    void writeSixRecordsAndDeleteTheFirst(Server shared) throws Exception {
        server = shared;
        Topic topic = server.createTopic(2);
        written = topic.partition(0);
        empty = topic.partition(1);
        try (Connection connection = server.connect()) {
            new RawPartition(connection, topic)
                    .append(
                            Batches.timed(CompressionType.NONE, 10, 20),
                            Batches.timed(CompressionType.LZ4, 30, 90, 40),
                            Batches.timed(CompressionType.NONE, 90));
        }
        server.deleteRecordsBefore(written, 1);
    }

    static Stream<Arguments> kinds() {
        return Stream.of(
                arguments(named("earliest", OffsetSpec.earliest()), 1, -1, 0),
                arguments(named("earliest local", OffsetSpec.earliestLocal()), 1, -1, 0),
                arguments(named("latest", OffsetSpec.latest()), 6, -1, 0),
                arguments(named("max timestamp", OffsetSpec.maxTimestamp()), 3, Batches.RECENTLY + 90, -1),
                arguments(
                        named("a time", OffsetSpec.forTimestamp(Batches.RECENTLY + 21)), 2, Batches.RECENTLY + 30, -1),
                arguments(named("a time after all", OffsetSpec.forTimestamp(Batches.RECENTLY + 91)), -1, -1, -1),
                arguments(named("latest tiered", OffsetSpec.latestTiered()), -1, -1, -1),
                arguments(named("earliest pending upload", OffsetSpec.earliestPendingUpload()), -1, -1, -1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("kinds")
    void lists(OffsetSpec kind, long offset, long timestamp, long offsetWhenEmpty) throws Exception {
        assertThat(server.offset(written, kind).offset()).isEqualTo(offset);
        assertThat(server.offset(written, kind).timestamp()).isEqualTo(timestamp);
        assertThat(server.offset(empty, kind).offset()).isEqualTo(offsetWhenEmpty);
    }

    @Test
    void listsTheSameEndToAReaderOfCommittedRecords() throws Exception {
        var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);

        var listed = server.admin().listOffsets(Map.of(written, OffsetSpec.latest()), options);

        assertThat(listed.partitionResult(written).get().offset()).isEqualTo(6);
    }

    @Test
    void movesTheLogStartOnlyForwardAndOnlyUpToTheEnd() throws Exception {
        assertThat(server.deleteRecordsBefore(written, 0)).isEqualTo(1);
        assertThatThrownBy(() -> server.deleteRecordsBefore(written, 7))
                .hasCauseInstanceOf(OffsetOutOfRangeException.class);
        assertThat(server.read(written)).extracting(ConsumerRecord::offset).containsExactly(1L, 2L, 3L, 4L, 5L);
    }

    @Test
    void deletesEverythingForOffsetMinus1AndGoesOnCounting() throws Exception {
        assertThat(server.deleteRecordsBefore(written, -1)).isEqualTo(6);

        server.write(written, List.of("next"));

        assertThat(server.read(written)).extracting(ConsumerRecord::offset).containsExactly(6L);
    }

    @Test
    void refusesToDeleteRecordsOfATopicThatIsOnlyCompacted() throws Exception {
        Topic compacted = server.createTopic(1, Map.of("cleanup.policy", "compact"));

        assertThatThrownBy(() -> server.deleteRecordsBefore(compacted.partition(0), 0))
                .hasCauseInstanceOf(PolicyViolationException.class);
    }
}
