package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.PATIENCE;
import static io.millrace.acceptance.support.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.ConsumerRebalanceListener;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.consumer.error.CommitFailedException;
import io.millrace.consumer.error.NoOffsetForPartitionException;
import io.millrace.consumer.error.OffsetOutOfRangeException;
import io.millrace.consumer.error.WakeupException;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is committed when. */
class CommitIT extends ConsumerFixture {
    @ParameterizedTest
    @ValueSource(strings = {"consumer", "classic"})
    void thePollInWhichTheApplicationThrewIsNotCommittedEvenByAListener(String protocol) throws Exception {
        Topic topic = topicWith(10);

        assertThatIllegalStateException().isThrownBy(() -> {
            try (var consumer = member(protocol, topic, Map.of("max.poll.records", 1, "auto.commit.interval.ms", 1))) {
                consumer.subscribe(List.of(topic.name()), committingOnRevocation(consumer));
                take(consumer, 4);
                patiently().until(() -> committed(topic) == 3);
                throw new IllegalStateException("Record 3 could not be processed.");
            }
        });

        assertThat(committed(topic)).isEqualTo(3);
        try (var successor = member(protocol, topic, Map.of())) {
            assertThat(values(successor, 7)).isEqualTo(numbers(3, 10));
        }
    }

    @Test
    void aLoopThatEndsByWakeupHasCommittedEverything() throws Exception {
        Topic topic = topicWith(10);
        try (var consumer = member("consumer", topic, Map.of())) {
            take(consumer, 10);
            consumer.wakeup();
            assertThatExceptionOfType(WakeupException.class).isThrownBy(() -> consumer.poll(PATIENCE));
        }
        assertThat(committed(topic)).isEqualTo(10);
    }

    @Test
    void closeDoesNotUndoACommitByHand() throws Exception {
        Topic topic = topicWith(10);
        try (var consumer = member("consumer", topic, Map.of())) {
            take(consumer, 10);
            consumer.commitSync();
        }
        assertThat(committed(topic)).isEqualTo(10);
    }

    @Test
    void commitsByHandKeepTheirOrderAndCallBackOnThePollingThread() throws Exception {
        Topic topic = topicWith(10);
        TopicPartition partition = partition(topic, 0);
        List<Thread> callers = new ArrayList<>();
        try (var consumer = member("consumer", topic, Map.of("enable.auto.commit", false))) {
            take(consumer, 10);
            assertThat(consumer.committed(Set.of(partition))).containsEntry(partition, null);

            consumer.commitAsync((offsets, failure) -> callers.add(failure == null ? Thread.currentThread() : null));
            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(4, "note")));

            assertThat(callers).containsExactly(Thread.currentThread());
            assertThat(consumer.committed(Set.of(partition)))
                    .containsEntry(partition, new OffsetAndMetadata(4, "note"));
        }
        assertThat(committed(topic)).isEqualTo(4);
    }

    @Test
    void aConsumerThatPicksItsPartitionsResumesFromItsGroupsCommit() throws Exception {
        Topic topic = topicWith(10);
        try (var consumer = reader(topic, Map.of("group.id", group, "auto.offset.reset", "none"))) {
            assertThatExceptionOfType(NoOffsetForPartitionException.class).isThrownBy(() -> consumer.poll(PATIENCE));
            consumer.commitSync(Map.of(partition(topic, 0), new OffsetAndMetadata(7)));
        }
        try (var consumer = reader(topic, Map.of("group.id", group))) {
            assertThat(values(consumer, 3)).isEqualTo(numbers(7, 10));
        }
    }

    @Test
    void aCommitBeforeTheFirstPollSaysWhereReadingStarts() throws Exception {
        Topic topic = topicWith(10);
        TopicPartition partition = partition(topic, 0);
        try (var consumer = reader(topic, Map.of("group.id", group))) {
            assertThat(consumer.committed(Set.of(partition))).containsEntry(partition, null);

            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(7)));

            assertThat(values(consumer, 3)).isEqualTo(numbers(7, 10));
        }
    }

    @Test
    void aConsumerThatOnlyLooksAtOffsetsCommitsNothing() throws Exception {
        Topic topic = topicWith(10);
        TopicPartition partition = partition(topic, 0);
        try (var consumer = reader(topic, Map.of("group.id", group, "auto.offset.reset", "latest"))) {
            for (int look = 0; look < 3; look++) {
                assertThat(consumer.committed(Set.of(partition))).containsEntry(partition, null);
                assertThat(consumer.endOffsets(Set.of(partition))).containsEntry(partition, 10L);
            }
        }
        assertThat(committed(topic)).isEqualTo(-1);
    }

    @Test
    void aCommitThatRetentionHasPassedIsReportedAndKept() throws Exception {
        Topic topic = topicWith(10);
        try (var consumer = reader(topic, Map.of("group.id", group))) {
            consumer.commitSync(Map.of(partition(topic, 0), new OffsetAndMetadata(2)));
        }
        server.deleteRecordsBefore(topic.partition(0), 6);

        try (var consumer = member("consumer", topic, Map.of())) {
            assertThatExceptionOfType(OffsetOutOfRangeException.class).isThrownBy(() -> consumer.poll(PATIENCE));
        }
        assertThat(committed(topic)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "classic"})
    void aMemberThatStopsPollingLosesItsPartitionsAndCannotCommit(String protocol) throws Exception {
        Topic topic = topicWith(10);
        try (var stuck = member(protocol, topic, Map.of("max.poll.interval.ms", 500))) {
            take(stuck, 10);
            try (var successor = member(protocol, topic, Map.of("enable.auto.commit", false))) {
                assertThat(values(successor, 1)).isNotEmpty();

                assertThatExceptionOfType(CommitFailedException.class).isThrownBy(stuck::commitSync);
            }
            assertThat(values(stuck, 1)).as("after joining again").isNotEmpty();
        }
    }

    private static ConsumerRebalanceListener committingOnRevocation(MillraceConsumer<?, ?> consumer) {
        return new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                consumer.commitSync();
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
        };
    }
}
