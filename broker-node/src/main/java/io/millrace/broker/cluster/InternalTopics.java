package io.millrace.broker.cluster;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.Map;

/** The topics in which coordinators keep their state. Clients may read them, and nothing else. */
public final class InternalTopics {
    public static final String GROUPS = "__millrace_groups";

    /** Each is one shard. A key's shard follows from the count, so that never changes once the topic exists. */
    public static final int PARTITIONS = 16;

    /** Also the largest batch. A load reads about a segment more than the state that is alive. */
    private static final String SEGMENT_BYTES = Integer.toString(32 << 20);

    private InternalTopics() {}

    /** The settings of a new internal topic. */
    public static TopicSettings settings() {
        return defaults()
                .withOverrides(Map.of(
                        TopicSetting.CLEANUP_POLICY.key(), "compact",
                        TopicSetting.SEGMENT_BYTES.key(), SEGMENT_BYTES,
                        TopicSetting.MAX_MESSAGE_BYTES.key(), SEGMENT_BYTES));
    }

    /** In place of the node's defaults, which were chosen for other data. */
    static TopicSettings defaults() {
        return TopicSettings.defaults(Map.of());
    }

    /**
     * @param action what a client tries, worded to follow "cannot"
     * @throws ApiException if the topic is internal
     */
    public static void refuseClient(String topic, String action) {
        if (TopicNames.isInternal(topic)) {
            throw refusal(
                    ErrorCode.INVALID_TOPIC_EXCEPTION, "Topic '%s' is internal, so a client cannot %s.", topic, action);
        }
    }
}
