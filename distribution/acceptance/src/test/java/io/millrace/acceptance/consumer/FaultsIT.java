package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.PATIENCE;
import static io.millrace.acceptance.support.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.error.LogTruncationException;
import io.millrace.spi.record.OffsetAndMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** A broker or a network that fails under a consumer. */
class FaultsIT extends ConsumerFixture {
    @Test
    void membersOfBothProtocolsReadOnThroughARestartAndAKill() throws Exception {
        Topic topic = topicWith(100);
        Queue<String> modern = new ConcurrentLinkedQueue<>();
        Queue<String> classic = new ConcurrentLinkedQueue<>();
        Map<String, Object> otherGroup = memberSettings("classic", Map.of());
        otherGroup.put("group.id", group + "-classic");
        try (var one = Worker.ours(memberSettings("consumer", Map.of()), topic.name(), modern);
                var other = Worker.ours(otherGroup, topic.name(), classic)) {
            for (int written = 100; written <= 300; written += 100) {
                int expected = written;
                patiently()
                        .until(() -> one.partitions() + other.partitions() == 2
                                && Math.min(modern.size(), classic.size()) >= expected);
                if (written == 200) {
                    server.process().kill();
                }
                if (written < 300) {
                    server.restart();
                    server.write(topic.partition(0), numbers(written, written + 100));
                }
            }
        }
        assertThat(new ArrayList<>(modern)).isEqualTo(numbers(0, 300));
        assertThat(new ArrayList<>(classic)).isEqualTo(numbers(0, 300));
        assertThat(committed(topic)).isEqualTo(300);
    }

    @Test
    void aPositionPastTheEndOfItsLeaderEpochIsReportedAsTruncation() throws Exception {
        Topic topic = topicWith(5);
        try (var consumer = reader(topic)) {
            var firstEpoch = take(consumer, 5).get(0).leaderEpoch();
            server.restart();
            server.write(topic.partition(0), numbers(100, 110));

            // As if records 5 to 7 had been read from a leader whose successor never got them.
            consumer.seek(partition(topic, 0), new OffsetAndMetadata(8, firstEpoch, ""));

            assertThatExceptionOfType(LogTruncationException.class)
                    .isThrownBy(() -> consumer.poll(PATIENCE))
                    .satisfies(error -> consumer.seek(error.topicPartition(), error.resumeOffset()));
            List<String> rest = values(consumer, 10);
            assertThat(rest).isEqualTo(numbers(100, 110));
        }
    }
}
