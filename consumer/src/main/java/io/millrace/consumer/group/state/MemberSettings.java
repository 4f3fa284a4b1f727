package io.millrace.consumer.group.state;

import org.jspecify.annotations.Nullable;

/**
 * How a member presents itself to its group.
 *
 * @param instanceId set for a static member, whose partitions wait for it while it restarts
 * @param remoteAssignor under KIP-848, the broker's assignor; null for its default
 * @param sessionTimeoutMillis under the classic protocol; under KIP-848 the broker decides
 * @param heartbeatIntervalMillis likewise
 */
public record MemberSettings(
        String groupId,
        Protocol protocol,
        @Nullable String instanceId,
        @Nullable String remoteAssignor,
        int maxPollIntervalMillis,
        int sessionTimeoutMillis,
        int heartbeatIntervalMillis,
        int retryBackoffMillis) {
    /** Under Kafka's names. */
    public enum Protocol {
        /** KIP-848 where the broker has it. */
        CONSUMER,
        CLASSIC
    }
}
