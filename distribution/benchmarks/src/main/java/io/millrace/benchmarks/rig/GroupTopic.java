package io.millrace.benchmarks.rig;

import io.millrace.harness.Broker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A round's topic, with the groups that read it. Closing it stops their members. Main thread only. */
public final class GroupTopic implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(5);

    private final Broker broker;
    private final String name;
    private final ScratchTopic topic;
    private final List<Member> members = new ArrayList<>();

    GroupTopic(Broker broker, String name, int partitions) {
        this.broker = broker;
        this.name = name;
        topic = new ScratchTopic(broker, name);
        topic.create(partitions, Map.of());
        // A record in each partition, which also shows that all are in service.
        try (var producer = new KafkaProducer<>(
                ClientSettings.of(broker.address()), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int partition = 0; partition < partitions; partition++) {
                var unused = producer.send(new ProducerRecord<>(name, partition, null, new byte[1]));
            }
        }
    }

    public TopicPartition partition(int index) {
        return new TopicPartition(name, index);
    }

    /**
     * A stock consumer that begins at the start, which the caller closes.
     *
     * @param protocol {@code classic} or {@code consumer}
     */
    public KafkaConsumer<byte[], byte[]> consumer(String group, String protocol) {
        Map<String, Object> settings = new HashMap<>(ClientSettings.of(broker.address()));
        settings.putAll(
                Map.of("group.id", name + "-" + group, "group.protocol", protocol, "auto.offset.reset", "earliest"));
        // Registering their metrics would keep a thousand consumers in one process busy for half a minute.
        settings.put("metric.reporters", "");
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** A member that has yet to be started. */
    public Member member(String group, String protocol) {
        var member = new Member(consumer(group, protocol), name);
        members.add(member);
        return member;
    }

    /** Waits until every member owns this many partitions. */
    public void awaitShares(int partitionsEach) {
        long startNanos = System.nanoTime();
        while (!members.stream().allMatch(member -> member.owned().size() == partitionsEach)) {
            if (System.nanoTime() - startNanos > LONGEST_WAIT.toNanos()) {
                throw new IllegalStateException(
                        "The members on topic %s did not get %d partitions each.".formatted(name, partitionsEach));
            }
            LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
        }
    }

    /** Checks that the members, which must be of one group, own different partitions. */
    public void checkNoneIsShared() {
        Set<TopicPartition> owned = new HashSet<>();
        if (!members.stream().flatMap(member -> member.owned().stream()).allMatch(owned::add)) {
            throw new IllegalStateException("A partition of topic %s has two owners.".formatted(name));
        }
    }

    public Stopwatch startStopwatch() {
        return topic.startStopwatch();
    }

    @Override
    public void close() {
        try (topic) {
            members.stream().map(Member::stop).toList().forEach(CompletableFuture::join);
        }
    }
}
