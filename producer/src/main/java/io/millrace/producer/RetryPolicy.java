package io.millrace.producer;

import io.millrace.protocol.ErrorCode;

/** Decides what follows a failed attempt. Pure. */
record RetryPolicy(int retries, boolean idempotent) {
    enum Verdict {
        /** Send it again, at the cost of one retry. */
        RETRY,
        /** Send it again at no cost: it only waits for the cluster, or for an earlier batch. */
        WAIT,
        /** The broker will not take its number. It may be missing from the log, or be there and be forgotten. */
        DOUBT,
        /** It is not in the log, and never will be under its number. */
        RENUMBER,
        /** It is in the log, at an offset that the broker has forgotten. */
        WRITTEN,
        SPLIT,
        FAIL
    }

    /** @param first whether all earlier batches of the partition have their outcome or are in doubt */
    Verdict judge(ErrorCode error, Outbox.Entry<?> entry, boolean first) {
        Verdict counted = entry.retriesUsed() < retries ? Verdict.RETRY : Verdict.FAIL;
        if (isTooLarge(error)) {
            return entry.records() > 1 ? Verdict.SPLIT : Verdict.FAIL;
        }
        if (idempotent && (error == ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER || error == ErrorCode.UNKNOWN_PRODUCER_ID)) {
            return judgeNumber(error, entry, first);
        }
        if (error == ErrorCode.DUPLICATE_SEQUENCE_NUMBER) {
            return Verdict.WRITTEN;
        }
        if (isAboutLeader(error) || error == ErrorCode.NOT_ENOUGH_REPLICAS) {
            // A deposed leader may have written it, and retries=0 without idempotence asks for at most once.
            return idempotent || retries > 0 ? Verdict.WAIT : Verdict.FAIL;
        }
        return error.isRetriable() ? counted : Verdict.FAIL;
    }

    private static Verdict judgeNumber(ErrorCode error, Outbox.Entry<?> entry, boolean first) {
        if (entry.isFollowedInLog()) {
            return Verdict.WRITTEN;
        } else if (!first) {
            return Verdict.WAIT;
        }
        if (!entry.mayBeInLog() || error == ErrorCode.UNKNOWN_PRODUCER_ID) {
            return Verdict.RENUMBER;
        }
        return entry.hasLostWitness() ? Verdict.FAIL : Verdict.DOUBT;
    }

    static boolean isTooLarge(ErrorCode error) {
        return error == ErrorCode.MESSAGE_TOO_LARGE || error == ErrorCode.RECORD_LIST_TOO_LARGE;
    }

    private static boolean isAboutLeader(ErrorCode error) {
        return switch (error) {
            case NOT_LEADER_OR_FOLLOWER,
                    LEADER_NOT_AVAILABLE,
                    UNKNOWN_TOPIC_OR_PARTITION,
                    FENCED_LEADER_EPOCH,
                    UNKNOWN_LEADER_EPOCH,
                    REPLICA_NOT_AVAILABLE -> true;
            default -> false;
        };
    }
}
