package io.millrace.broker.cluster;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.Set;

/** Kafka's rules for the names of topics. */
public final class TopicNames {
    private static final int MAX_LENGTH = 249;
    private static final Set<String> INTERNAL = Set.of(
            InternalTopics.GROUPS,
            "__consumer_offsets",
            "__transaction_state",
            "__share_group_state",
            "__cluster_metadata");

    private TopicNames() {}

    public static boolean isValid(String name) {
        return !name.isEmpty()
                && name.length() <= MAX_LENGTH
                && !name.equals(".")
                && !name.equals("..")
                && name.chars().allMatch(TopicNames::isAllowed);
    }

    /** @throws ApiException unless the name is valid */
    public static void check(String name) {
        if (!isValid(name)) {
            throw refusal(
                    ErrorCode.INVALID_TOPIC_EXCEPTION,
                    "%s is not a valid topic name. Use 1 to %d ASCII letters, digits, '.', '_' and '-', but not just"
                            + " '.' or '..'.",
                    quote(name),
                    MAX_LENGTH);
        }
    }

    public static boolean isInternal(String name) {
        return INTERNAL.contains(name);
    }

    /** Equal for names that metrics could not tell apart. No two topics may share it. */
    public static String collisionKey(String name) {
        return name.replace('.', '_');
    }

    /** Whether the name is an internal one, or would keep that from being used. */
    public static boolean isReserved(String name) {
        return isInternal(collisionKey(name));
    }

    /** Why no topic has this name. */
    public static ErrorCode errorIfMissing(String name) {
        return isValid(name) ? ErrorCode.UNKNOWN_TOPIC_OR_PARTITION : ErrorCode.INVALID_TOPIC_EXCEPTION;
    }

    public static ApiException unknown(String name) {
        return refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "Topic %s does not exist.", quote(name));
    }

    private static boolean isAllowed(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || ".-_".indexOf(c) >= 0;
    }
}
