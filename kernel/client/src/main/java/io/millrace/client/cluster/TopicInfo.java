package io.millrace.client.cluster;

import io.millrace.client.error.BrokerException;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A topic as last heard of.
 *
 * @param id all zeros if the broker is too old to have ids. Another id under the same name is another topic.
 * @param partitions by index; empty if there is an error
 */
public record TopicInfo(String name, UUID id, boolean internal, ErrorCode error, List<PartitionInfo> partitions) {
    public boolean hasId() {
        return !id.equals(Defaults.ZERO_UUID);
    }

    /** Null unless there is an error. */
    public @Nullable BrokerException failure() {
        String fix = switch (error) {
            case UNKNOWN_TOPIC_OR_PARTITION -> "Create it, or check its name.";
            case INVALID_TOPIC_EXCEPTION -> "Use 1 to 249 letters, digits, dots, underscores and dashes.";
            default -> null;
        };
        return error == ErrorCode.NONE
                ? null
                : new BrokerException("The topic '" + name + "' cannot be used", error, fix);
    }

    TopicInfo withPartitions(List<PartitionInfo> others) {
        return new TopicInfo(name, id, internal, error, List.copyOf(others));
    }
}
