package io.millrace.spi.record;

import static java.util.Objects.requireNonNull;

/** One partition of a topic. */
public record TopicPartition(String topic, int partition) {
    public TopicPartition {
        requireNonNull(topic, "topic");
    }

    @Override
    public String toString() {
        return topic + "-" + partition;
    }
}
