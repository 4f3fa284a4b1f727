package io.millrace.broker.group.state;

import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.OffsetValue;
import org.jspecify.annotations.Nullable;

/** One key of a group with its new value, or with null to delete it. A value is never changed afterwards. */
public sealed interface GroupRecord {
    String groupId();

    @Nullable
    Object value();

    /** What holds for the whole group. */
    record OfHeader(String groupId, @Nullable Header value) implements GroupRecord {}

    /** What a member has said of itself. */
    record OfMember(
            String groupId, String memberId, @Nullable MemberValue value) implements GroupRecord {}

    /** A member's partitions. */
    record OfHolding(
            String groupId, String memberId, @Nullable Holding value) implements GroupRecord {}

    /** A commit. */
    record OfOffset(
            String groupId,
            TopicPartition partition,
            @Nullable OffsetValue value) implements GroupRecord {}
}
