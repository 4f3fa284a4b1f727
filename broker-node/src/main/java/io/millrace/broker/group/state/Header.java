package io.millrace.broker.group.state;

/**
 * What holds for a group as a whole.
 *
 * @param epoch the classic generation or the group epoch; it goes on rising when the group changes protocol
 * @param protocolName the leader's assignor, or the coordinator's
 * @param leaderId only in a classic group
 * @param topicsHash of the topics from which the coordinator made its assignment
 * @param changedMillis when the members last changed, from which unused offsets expire
 */
public record Header(
        Phase phase,
        int epoch,
        String protocolType,
        String protocolName,
        String leaderId,
        long topicsHash,
        long changedMillis) {

    /** The names are stored. */
    public enum Phase {
        /** Classic, with no members. */
        EMPTY,
        /** Classic, until all members have joined again. */
        JOINING,
        /** Classic, until the leader has sent the assignment. */
        SYNCING,
        /** Classic, and assigned. */
        STABLE,
        /** On the consumer protocol of KIP-848, where each member moves at its own pace. */
        CONSUMER
    }

    /** Of a group that has never had a member. */
    static final Header NONE = new Header(Phase.EMPTY, 0, "", "", "", 0, 0);

    Header inPhase(Phase next) {
        return new Header(next, epoch, protocolType, protocolName, leaderId, topicsHash, changedMillis);
    }

    /** A member may have gone already, so the commits that it used must count as used until now. */
    Header joining(long wallMillis) {
        return new Header(Phase.JOINING, epoch, protocolType, protocolName, leaderId, topicsHash, wallMillis);
    }

    Header withProtocolType(String type) {
        return new Header(phase, epoch, type, protocolName, leaderId, topicsHash, changedMillis);
    }

    Header withLeader(String memberId) {
        return new Header(phase, epoch, protocolType, protocolName, memberId, topicsHash, changedMillis);
    }

    Header nextGeneration(Phase next, String protocol, String leader, long wallMillis) {
        return new Header(next, epoch + 1, protocolType, protocol, leader, 0, wallMillis);
    }

    Header nextEpoch(String assignor, long hash, long wallMillis) {
        return new Header(Phase.CONSUMER, epoch + 1, protocolType, assignor, "", hash, wallMillis);
    }
}
