package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.consumer.group.state.CommitQueue.Commit;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommitQueueTest {
    private final CommitQueue<Integer> queue = new CommitQueue<>();

    @Test
    void aRetryNeverOverwritesALaterCommitAndEachCommitEndsOnceInOrder() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Map<TopicPartition, OffsetAndMetadata> wanted = new HashMap<>();
            Map<TopicPartition, OffsetAndMetadata> stored = new HashMap<>();
            Map<TopicPartition, OffsetAndMetadata> inFlight = null;
            List<Integer> ended = new ArrayList<>();
            int added = 0;
            while (added < 50 || !queue.isEmpty()) {
                if (added < 50 && random.nextBoolean()) {
                    var offsets = Map.of(new TopicPartition("a", random.nextInt(3)), new OffsetAndMetadata(added));
                    wanted.putAll(offsets);
                    queue.add(new Commit<>(offsets, 0, added++));
                } else if (inFlight == null) {
                    inFlight = queue.send();
                } else {
                    assertThat(queue.send()).isNull();
                    inFlight.forEach((partition, offset) -> assertThat(offset.offset())
                            .isGreaterThanOrEqualTo(
                                    stored.getOrDefault(partition, offset).offset()));
                    stored.putAll(inFlight);
                    inFlight = null;
                    if (random.nextBoolean()) {
                        queue.retry();
                    } else {
                        queue.finish().forEach(commit -> ended.add(commit.ticket()));
                    }
                }
            }
            assertThat(stored).as("seed %d", seed).isEqualTo(wanted);
            assertThat(ended).isEqualTo(IntStream.range(0, 50).boxed().toList());
        }
    }

    @Test
    void anAbandonedCommitIsNotRetried() {
        queue.add(new Commit<>(Map.of(new TopicPartition("a", 0), new OffsetAndMetadata(1)), 0, 7));
        assertThat(queue.send()).hasSize(1);

        assertThat(queue.abandon(commit -> true)).extracting(Commit::ticket).containsExactly(7);
        queue.retry();

        assertThat(queue.send()).isNull();
    }
}
