package io.millrace.consumer.fetch;

/**
 * How records are fetched and where reading starts.
 *
 * @param maxBytes of one response, unless its first batch is larger
 * @param maxInflatedBytes of one batch's records
 */
public record FetchSettings(
        int minBytes,
        int maxBytes,
        int partitionMaxBytes,
        int maxWaitMillis,
        int maxInflatedBytes,
        boolean checksChecksums,
        Isolation isolation,
        OffsetReset offsetReset,
        OnDataLoss onDataLoss) {
    /** Which records of transactions are delivered. */
    public enum Isolation {
        READ_UNCOMMITTED,
        READ_COMMITTED;

        byte wireCode() {
            return (byte) (this == READ_COMMITTED ? 1 : 0);
        }
    }

    /** Where a partition without a commit starts. */
    public enum OffsetReset {
        EARLIEST,
        LATEST,
        NONE
    }

    /** What happens when the log no longer holds a position. */
    public enum OnDataLoss {
        FAIL,
        SKIP
    }
}
