package io.millrace.broker.group.state;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.Message;
import io.millrace.protocol.StoredData;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ConsumerProtocolAssignment;
import io.millrace.protocol.message.ConsumerProtocolSubscription;
import io.netty.buffer.Unpooled;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes what classic consumers put into their metadata and assignments: a version, then a message. */
final class ConsumerBytes {
    static final String PROTOCOL_TYPE = "consumer";

    /** The later versions add nothing to an assignment. */
    private static final short ASSIGNMENT_VERSION = 0;

    private final ClusterView view;

    ConsumerBytes(ClusterView view) {
        this.view = view;
    }

    /** Null if the metadata is not a consumer's. */
    static @Nullable Subscription subscription(byte[] metadata) {
        ConsumerProtocolSubscription read = readSubscription(metadata);
        return read == null ? null : new Subscription(Subscription.sorted(read.topics()), "");
    }

    /** What a classic member was using when it last joined. An eager one gives up everything before it joins. */
    NavigableSet<TopicPartition> inUseBy(Member member) {
        ConsumerProtocolSubscription read =
                readSubscription(member.preferredProtocol().metadata());
        return read == null
                ? Collections.emptyNavigableSet()
                : known(read.ownedPartitions(), each -> each.topic(), each -> each.partitions());
    }

    /** Null if the assignment says more than which partitions, as that of Kafka Streams does, or cannot be read. */
    @Nullable
    NavigableSet<TopicPartition> assigned(byte[] assignment) {
        if (assignment.length == 0) {
            return Collections.emptyNavigableSet();
        }
        ConsumerProtocolAssignment read =
                read(assignment, ConsumerProtocolAssignment.HIGHEST_VERSION, ConsumerProtocolAssignment::read);
        return read == null || (read.userData() != null && read.userData().length > 0)
                ? null
                : known(read.assignedPartitions(), each -> each.topic(), each -> each.partitions());
    }

    byte[] assignment(Collection<TopicPartition> sorted) {
        List<ConsumerProtocolAssignment.TopicPartition> topics = TopicPartition.byExistingTopic(
                sorted,
                view,
                (topic, indexes) -> new ConsumerProtocolAssignment.TopicPartition()
                        .topic(topic.name())
                        .partitions(indexes));
        return StoredData.encode(new ConsumerProtocolAssignment().assignedPartitions(topics), ASSIGNMENT_VERSION);
    }

    private <T> NavigableSet<TopicPartition> known(
            List<T> items, Function<T, String> name, Function<T, List<Integer>> indexes) {
        Function<T, UUID> topicId = item -> {
            Topic topic = view.topic(name.apply(item));
            return topic == null ? Defaults.ZERO_UUID : topic.id();
        };
        NavigableSet<TopicPartition> partitions = TopicPartition.setOf(items, topicId, indexes);
        partitions.removeIf(partition -> partition.topicId().equals(Defaults.ZERO_UUID));
        return partitions;
    }

    private static @Nullable ConsumerProtocolSubscription readSubscription(byte[] metadata) {
        return read(metadata, ConsumerProtocolSubscription.HIGHEST_VERSION, ConsumerProtocolSubscription::read);
    }

    /** A newer version only adds fields at the end. */
    private static <M extends Message> @Nullable M read(byte[] bytes, short highestVersion, Message.Reader<M> reader) {
        try {
            var in = new WireReader(Unpooled.wrappedBuffer(bytes));
            return reader.read(in, (short) Math.min(in.readInt16(), highestVersion));
        } catch (MalformedMessageException notAConsumer) {
            return null;
        }
    }
}
