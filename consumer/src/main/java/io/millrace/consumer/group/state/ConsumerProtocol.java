package io.millrace.consumer.group.state;

import io.millrace.consumer.wire.ByTopic;
import io.millrace.protocol.Message;
import io.millrace.protocol.StoredData;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ConsumerProtocolAssignment;
import io.millrace.protocol.message.ConsumerProtocolSubscription;
import io.millrace.spi.record.TopicPartition;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the members of a classic group tell each other through the coordinator, as stock consumers encode it. */
final class ConsumerProtocol {
    private static final short VERSION = 3;
    private static final int NO_GENERATION = -1;

    private ConsumerProtocol() {}

    static byte[] encodeSubscription(Set<String> topics, Set<TopicPartition> claimed, int generation) {
        var subscription = new ConsumerProtocolSubscription()
                .topics(List.copyOf(new TreeSet<>(topics)))
                // A leader from before Kafka 3.4 looks for the generation here.
                .userData(ByteBuffer.allocate(Integer.BYTES).putInt(generation).array())
                .generationId(generation)
                .ownedPartitions(ByTopic.group(
                        claimed,
                        TopicPartition::partition,
                        (topic, indexes) -> new ConsumerProtocolSubscription.TopicPartition()
                                .topic(topic)
                                .partitions(indexes)));
        return StoredData.encode(subscription, VERSION);
    }

    static Applicant decodeSubscription(String memberId, byte[] bytes) {
        var subscription = decode(bytes, ConsumerProtocolSubscription::read);
        Set<TopicPartition> claimed = new HashSet<>();
        subscription.ownedPartitions().forEach(topic -> addAll(claimed, topic.topic(), topic.partitions()));
        int generation = subscription.generationId();
        byte[] userData = subscription.userData();
        if (generation == NO_GENERATION && userData != null && userData.length == Integer.BYTES) {
            generation = ByteBuffer.wrap(userData).getInt();
        }
        return new Applicant(memberId, Set.copyOf(subscription.topics()), claimed, generation);
    }

    static byte[] encodeAssignment(Set<TopicPartition> share) {
        var assignment = new ConsumerProtocolAssignment()
                .assignedPartitions(ByTopic.group(
                        share,
                        TopicPartition::partition,
                        (topic, indexes) -> new ConsumerProtocolAssignment.TopicPartition()
                                .topic(topic)
                                .partitions(indexes)));
        return StoredData.encode(assignment, VERSION);
    }

    static Set<TopicPartition> decodeAssignment(byte[] bytes) {
        Set<TopicPartition> share = new HashSet<>();
        if (bytes.length > 0) { // The coordinator fills in nothing for a member that the leader left out.
            decode(bytes, ConsumerProtocolAssignment::read)
                    .assignedPartitions()
                    .forEach(topic -> addAll(share, topic.topic(), topic.partitions()));
        }
        return share;
    }

    /** Later versions only add fields at the end, so they are read as far as they are understood. */
    private static <M extends Message> M decode(byte[] bytes, Message.Reader<M> reader) {
        WireReader in = new WireReader(Unpooled.wrappedBuffer(bytes));
        return reader.read(in, (short) Math.min(in.readInt16(), VERSION));
    }

    private static void addAll(Set<TopicPartition> into, String topic, List<Integer> indexes) {
        indexes.forEach(index -> into.add(new TopicPartition(topic, index)));
    }
}
