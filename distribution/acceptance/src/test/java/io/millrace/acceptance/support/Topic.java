package io.millrace.acceptance.support;

import java.util.UUID;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;

/** A topic that exists. Requests carry both its name and its id, and each version writes the one it knows. */
public record Topic(String name, Uuid id) {
    public static String uniqueName() {
        return "topic-" + UUID.randomUUID();
    }

    public TopicPartition partition(int index) {
        return new TopicPartition(name, index);
    }

    public ConfigResource resource() {
        return new ConfigResource(ConfigResource.Type.TOPIC, name);
    }
}
