package io.millrace.broker.group.state;

import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.OffsetValue;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a shard's groups take, and holds the node to its limit. What is stored is loaded again, so a
 * node that ran out of memory here would do so at every start. Newcomers are refused first, so that running groups go on.
 */
final class GroupMemory {
    private static final int GROUP_BYTES = 800;
    private static final int INVITATION_BYTES = 500;
    private static final int RECORD_BYTES = 200;
    private static final int PARTITION_BYTES = 100;
    private static final int STRING_BYTES = 50;

    /** A classic member's topic names are kept as strings too. */
    private static final int BYTES_PER_METADATA_BYTE = 3;

    private final long limitBytes;
    private final LongSupplier nodeBytes;
    private long bytes;

    /** @param nodeBytes of all shards, each as of its last operation */
    GroupMemory(long limitBytes, LongSupplier nodeBytes) {
        this.limitBytes = limitBytes;
        this.nodeBytes = nodeBytes;
    }

    long bytes() {
        return bytes;
    }

    /** @param change 1 or -1 */
    void countGroup(String id, int change) {
        bytes += change * (GROUP_BYTES + sizeOf(id));
    }

    void countInvitations(int change) {
        bytes += (long) change * INVITATION_BYTES;
    }

    void onReplaced(GroupRecord old, GroupRecord next) {
        bytes += sizeOfValue(next.value()) - sizeOfValue(old.value());
    }

    void requireRoomForNewcomer() {
        requireBelow(limitBytes);
    }

    /** Call it after an operation. Those who are already there may take a quarter more than the limit. */
    void requireRoomIfGrownFrom(long bytesBefore) {
        if (bytes > bytesBefore) {
            requireBelow(limitBytes + limitBytes / 4);
        }
    }

    private void requireBelow(long maxBytes) {
        if (nodeBytes.getAsLong() >= maxBytes) {
            throw new ApiException(
                    ErrorCode.COORDINATOR_NOT_AVAILABLE,
                    "The node has no more memory for groups. Delete some, or raise group.max-memory.");
        }
    }

    private static long sizeOfValue(@Nullable Object value) {
        if (value instanceof OffsetValue commit) {
            return RECORD_BYTES + sizeOf(commit.metadata());
        } else if (value instanceof Holding holding) {
            long partitions = (long) holding.granted().size()
                    + holding.revoking().size()
                    + holding.target().size();
            return RECORD_BYTES
                    + partitions * PARTITION_BYTES
                    + holding.fromLeader().capacity();
        } else if (value instanceof MemberValue member) {
            return sizeOfMember(member);
        } else if (value instanceof Header header) {
            return RECORD_BYTES + sizeOf(header.protocolType()) + sizeOf(header.protocolName());
        }
        return 0;
    }

    private static long sizeOfMember(MemberValue member) {
        return RECORD_BYTES
                + sizeOf(member.instanceId())
                + sizeOf(member.clientId())
                + sizeOf(member.rackId())
                + sizeOf(member.topicRegex())
                + member.topicNames().stream().mapToLong(GroupMemory::sizeOf).sum()
                + member.protocols().stream()
                        .mapToLong(protocol ->
                                sizeOf(protocol.name()) + (long) BYTES_PER_METADATA_BYTE * protocol.metadata().length)
                        .sum();
    }

    private static long sizeOf(@Nullable String text) {
        return text == null ? 0 : STRING_BYTES + (long) text.length();
    }
}
