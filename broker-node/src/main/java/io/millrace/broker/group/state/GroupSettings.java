package io.millrace.broker.group.state;

/** The settings under {@code group}. {@code reference.conf} describes each. */
public record GroupSettings(
        long maxMemoryBytes,
        int maxMembers,
        int maxSubscriptionBytes,
        long offsetRetentionMillis,
        int maxOffsetMetadataBytes,
        Classic classic,
        int sessionTimeoutMillis,
        int heartbeatIntervalMillis) {

    /** Those for the classic protocol alone. */
    public record Classic(
            int minSessionTimeoutMillis,
            int maxSessionTimeoutMillis,
            int loneJoinDelayMillis,
            int joinQuietMillis,
            int maxJoinDelayMillis) {}
}
