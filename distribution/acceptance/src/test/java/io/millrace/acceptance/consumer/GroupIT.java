package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.support.Server.PATIENCE;
import static io.millrace.acceptance.support.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Topic;
import io.millrace.consumer.MillraceConsumer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Members that share topics. */
class GroupIT extends ConsumerFixture {
    private final Queue<String> received = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "classic"})
    void membersComeAndGoUnderTrafficAndNothingIsDeliveredTwice(String protocol) throws Exception {
        Topic topic = server.createTopic(6);
        Map<String, Object> settings = memberSettings(protocol, Map.of("max.poll.records", 3));
        List<String> written;
        try (var traffic = new Traffic(server, topic);
                var first = Worker.ours(settings, topic.name(), received)) {
            awaitShares(6, first);
            try (var second = Worker.ours(settings, topic.name(), received)) {
                awaitShares(3, first, second);
                try (var third = Worker.ours(settings, topic.name(), received)) {
                    awaitShares(2, first, second, third);
                }
                awaitShares(3, first, second);
            }
            awaitShares(6, first);
            written = traffic.stop();
            patiently().until(() -> Set.copyOf(received).containsAll(written));
        }
        assertThat(received).hasSameSizeAs(written);
        var description =
                server.admin().describeConsumerGroups(List.of(group)).all().get();
        assertThat(description.get(group).type().name()).isEqualToIgnoringCase(protocol);
    }

    /** The first member of a classic group leads it, so both assignors are tried. */
    @ParameterizedTest
    @CsvSource({"consumer,true", "classic,true", "classic,false"})
    void sharesAGroupWithAStockConsumer(String protocol, boolean oursFirst) throws Exception {
        Topic topic = server.createTopic(4);
        Map<String, Object> settings = memberSettings(protocol, Map.of());
        try (var traffic = new Traffic(server, topic);
                var first = start(oursFirst, settings, topic)) {
            awaitShares(4, first);
            try (var second = start(!oursFirst, settings, topic)) {
                awaitShares(2, first, second);
            }
            awaitShares(4, first);
            List<String> written = traffic.stop();
            patiently().untilAsserted(() -> assertThat(Set.copyOf(received)).isEqualTo(Set.copyOf(written)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "classic"})
    void anAddedPartitionIsReadFromItsStartEvenUnderLatest(String protocol) throws Exception {
        Topic topic = topicWith(5);
        try (var consumer =
                member(protocol, topic, Map.of("auto.offset.reset", "latest", "metadata.max.age.ms", 100))) {
            patiently()
                    .until(() -> consumer.poll(MOMENT).isEmpty()
                            && !consumer.assignment().isEmpty());
            assertThat(consumer.position(partition(topic, 0))).isEqualTo(5);

            server.admin()
                    .createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            server.write(topic.partition(1), numbers(100, 105));

            assertThat(values(consumer, 5)).isEqualTo(numbers(100, 105));
        }
    }

    @Test
    void aPatternPicksUpTopicsAsTheyAppearAndANewSubscriptionDropsThem() throws Exception {
        Topic unmatched = topicWith(3);
        var settings = memberSettings("consumer", Map.of("metadata.max.age.ms", 100));
        try (var consumer = new MillraceConsumer<String, String>(settings)) {
            consumer.subscribe(Pattern.compile(group + "-.*"));
            assertThat(consumer.poll(MOMENT)).isEmpty();
            Topic matched = server.createTopic(new NewTopic(group + "-late", 1, (short) 1));
            server.write(matched.partition(0), numbers(100, 102));

            assertThat(values(consumer, 2)).isEqualTo(numbers(100, 102));
            assertThat(consumer.subscription()).containsExactly(matched.name());

            consumer.subscribe(List.of(unmatched.name()));
            assertThat(values(consumer, 3)).isEqualTo(numbers(0, 3));
            assertThat(consumer.assignment()).containsExactly(partition(unmatched, 0));
            assertThat(committed(matched)).isEqualTo(2);

            consumer.unsubscribe();
            assertThat(consumer.assignment()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "classic"})
    void aStaticMembersPartitionsWaitForIt(String protocol) throws Exception {
        Topic topic = server.createTopic(2);
        Map<String, Object> pod = memberSettings(protocol, Map.of("group.instance.id", "pod"));
        try (var other = Worker.ours(memberSettings(protocol, Map.of()), topic.name(), received)) {
            for (int life = 0; life < 2; life++) {
                try (var restarting = Worker.ours(pod, topic.name(), received)) {
                    awaitShares(1, other, restarting);
                }
                var description = server.admin()
                        .describeConsumerGroups(List.of(group))
                        .all()
                        .get();
                assertThat(description.get(group).members())
                        .hasSize(2)
                        .allMatch(member -> member.host().equals("/127.0.0.1"));
            }
        }
    }

    @Test
    void aSecondMemberWithTheSameInstanceIdIsRefused() throws Exception {
        Topic topic = topicWith(1);
        Map<String, String> pod = Map.of("group.instance.id", "pod");
        try (var first = member("consumer", topic, pod);
                var second = member("consumer", topic, pod)) {
            take(first, 1);

            assertThatThrownBy(() -> second.poll(PATIENCE)).hasMessageContaining("group.instance.id");
        }
    }

    @Test
    void aFirstKafkaProgramRunsOnTheDistributionsLibAlone(@TempDir Path folder) throws Exception {
        Topic topic = topicWith(1);
        Path testClasses = locationOf(PrintValues.class);
        String classPath = Distribution.built().home().resolve("lib/*") + File.pathSeparator + testClasses;
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        Program program = Program.run(
                folder, List.of(java, "-cp", classPath, PrintValues.class.getName(), server.address(), topic.name()));

        assertThat(program.assertSucceeded().stdout().lines()).contains("0");
    }

    private Worker start(boolean ours, Map<String, Object> settings, Topic topic) {
        return ours ? Worker.ours(settings, topic.name(), received) : Worker.stock(settings, topic.name(), received);
    }

    private void awaitShares(int partitionsEach, Worker... workers) {
        for (Worker worker : workers) {
            patiently().until(() -> worker.partitions() == partitionsEach);
        }
    }
}
