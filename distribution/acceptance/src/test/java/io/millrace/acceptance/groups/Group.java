package io.millrace.acceptance.groups;

import static io.millrace.acceptance.support.Server.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** A group of stock consumers on a topic of its own. Closing it checks that no partition ever had two owners. */
final class Group implements AutoCloseable {
    final Topic topic;
    final String id;

    private final Server server;
    private final List<Member> members = new ArrayList<>();
    private final Set<TopicPartition> owned = ConcurrentHashMap.newKeySet();
    private final List<TopicPartition> ownedTwice = new CopyOnWriteArrayList<>();
    private final List<String> read = new CopyOnWriteArrayList<>();
    private final List<String> written = new ArrayList<>();

    Group(Server server, int partitions) throws Exception {
        this.server = server;
        topic = server.createTopic(partitions);
        id = topic.name();
    }

    Member add(Style style) {
        return add(style, Map.of());
    }

    Member add(Style style, Map<String, ?> more) {
        return add(style, more, (consumer, listener) -> consumer.subscribe(List.of(topic.name()), listener));
    }

    Member add(
            Style style,
            Map<String, ?> more,
            BiConsumer<KafkaConsumer<String, String>, ConsumerRebalanceListener> subscribe) {
        Map<String, Object> settings = new HashMap<>(style.settings());
        settings.putAll(Map.of(
                "group.id", id, "auto.offset.reset", "earliest", "enable.auto.commit", false, "fetch.max.wait.ms", 50));
        settings.putAll(more);
        var member = new Member(this, server.consumer(settings), subscribe);
        members.add(member);
        return member;
    }

    void stop(Member member) {
        member.beginStop().join();
        members.remove(member);
    }

    /** Waits until the group is stable, and its members own this many partitions each, in any order. */
    void awaitShares(Integer... sizes) {
        patiently().ignoreException(ExecutionException.class).untilAsserted(() -> {
            assertThat(members).extracting(member -> member.owned().size()).containsExactlyInAnyOrder(sizes);
            ConsumerGroupDescription described = describe();
            assertThat(described.groupState()).isEqualTo(GroupState.STABLE);
            assertThat(described.members()).hasSize(sizes.length);
        });
    }

    /** Writes a new value to each partition, and waits until all that were ever written are read once, and committed. */
    void passRecords() throws Exception {
        Map<TopicPartition, Long> ends = new HashMap<>();
        int partitions = server.describe(topic.name()).partitions().size();
        try (var producer = server.producer(Map.of("linger.ms", 0))) {
            for (int index = 0; index < partitions; index++) {
                String value = "value " + written.size();
                written.add(value);
                long offset = producer.send(new ProducerRecord<>(topic.name(), index, null, value))
                        .get()
                        .offset();
                ends.put(topic.partition(index), offset + 1);
            }
        }
        patiently().untilAsserted(() -> assertThat(committed()).isEqualTo(ends));
        assertThat(read).containsExactlyInAnyOrderElementsOf(written);
    }

    private Map<TopicPartition, Long> committed() throws Exception {
        return server.committed(id).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, commit -> commit.getValue().offset()));
    }

    ConsumerGroupDescription describe() throws Exception {
        return server.admin()
                .describeConsumerGroups(List.of(id))
                .describedGroups()
                .get(id)
                .get();
    }

    void onRead(String value) {
        read.add(value);
    }

    void onTaken(TopicPartition partition) {
        if (!owned.add(partition)) {
            ownedTwice.add(partition);
        }
    }

    void onGivenUp(TopicPartition partition) {
        owned.remove(partition);
    }

    @Override
    public void close() {
        members.stream().map(Member::beginStop).toList().forEach(CompletableFuture::join);
        assertThat(ownedTwice).as("partitions that had two owners").isEmpty();
    }
}
