package io.millrace.consumer.fetch;

import io.millrace.client.Client;
import io.millrace.client.cluster.ClusterView;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.client.error.BrokerException;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.protocol.ErrorCode;
import io.millrace.spi.record.TopicPartition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds who leads a partition. Runs on the I/O thread, under the consumer's lock. */
final class Leaders {
    private final Client client;
    private final Monitor monitor;

    Leaders(Client client, Monitor monitor) {
        this.client = client;
        this.monitor = monitor;
    }

    /**
     * Null while no leader is known, in which case the cluster is asked again.
     *
     * @param onRefusal is told if asking again cannot help
     */
    @Nullable
    PartitionInfo find(TopicPartition partition, Consumer<BrokerException> onRefusal) {
        ClusterView view = client.cluster().view();
        PartitionInfo info = view.partition(partition);
        if (info != null && info.leader() != null) {
            return info;
        }
        client.cluster().refresh();
        TopicInfo topic = view.topic(partition.topic());
        if (topic != null) {
            explain(partition, topic, info != null, onRefusal);
        }
        return null;
    }

    private void explain(
            TopicPartition partition, TopicInfo topic, boolean exists, Consumer<BrokerException> onRefusal) {
        if (topic.error() != ErrorCode.NONE && !topic.error().isRetriable()) {
            onRefusal.accept(topic.failure());
        } else if (monitor.lacksObstacle()) { // Building an exception for each partition in each pass would be dear.
            ErrorCode error = exists ? ErrorCode.LEADER_NOT_AVAILABLE : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
            monitor.noteObstacle(new BrokerException(partition + " has no leader", error, null));
        }
    }
}
