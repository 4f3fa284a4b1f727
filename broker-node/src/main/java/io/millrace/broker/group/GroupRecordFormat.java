package io.millrace.broker.group;

import io.millrace.broker.coordinator.RecordFormat;
import io.millrace.broker.group.state.GroupRecord;
import io.millrace.broker.group.state.Header;
import io.millrace.broker.group.state.Holding;
import io.millrace.broker.group.state.TopicPartition;
import io.millrace.broker.stored.GroupKey;
import io.millrace.broker.stored.GroupValue;
import io.millrace.broker.stored.HoldingValue;
import io.millrace.broker.stored.HoldingValue.HeldTopic;
import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.OffsetValue;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.StoredData;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stores the records of groups as the messages of the specs. */
public final class GroupRecordFormat implements RecordFormat<GroupRecord> {
    private static final short KEY_VERSION = 0;
    private static final byte GROUP = 0;
    private static final byte MEMBER = 1;
    private static final byte HOLDING = 2;
    private static final byte OFFSET = 3;

    @Override
    public byte[] key(GroupRecord record) {
        var key = new GroupKey().kind(GROUP).groupId(record.groupId());
        if (record instanceof GroupRecord.OfOffset offset) {
            key.kind(OFFSET)
                    .topicId(offset.partition().topicId())
                    .partition(offset.partition().index());
        } else if (record instanceof GroupRecord.OfHolding holding) {
            key.kind(HOLDING).memberId(holding.memberId());
        } else if (record instanceof GroupRecord.OfMember member) {
            key.kind(MEMBER).memberId(member.memberId());
        }
        return StoredData.encode(key, KEY_VERSION);
    }

    @Override
    public byte @Nullable [] value(GroupRecord record) {
        Object value = record.value();
        if (value instanceof OffsetValue offset) {
            return StoredData.encode(offset, OffsetValue.HIGHEST_VERSION);
        } else if (value instanceof Holding holding) {
            return StoredData.encode(stored(holding), HoldingValue.HIGHEST_VERSION);
        } else if (value instanceof MemberValue member) {
            return StoredData.encode(member, MemberValue.HIGHEST_VERSION);
        } else if (value instanceof Header header) {
            return StoredData.encode(stored(header), GroupValue.HIGHEST_VERSION);
        }
        return null;
    }

    @Override
    public GroupRecord read(byte[] keyBytes, byte @Nullable [] value) {
        GroupKey key = StoredData.decode(keyBytes, GroupKey.HIGHEST_VERSION, GroupKey::read);
        return switch (key.kind()) {
            case GROUP -> new GroupRecord.OfHeader(key.groupId(), value == null ? null : header(value));
            case MEMBER ->
                new GroupRecord.OfMember(
                        key.groupId(),
                        key.memberId(),
                        value == null
                                ? null
                                : StoredData.decode(value, MemberValue.HIGHEST_VERSION, MemberValue::read));
            case HOLDING ->
                new GroupRecord.OfHolding(key.groupId(), key.memberId(), value == null ? null : holding(value));
            case OFFSET ->
                new GroupRecord.OfOffset(
                        key.groupId(),
                        new TopicPartition(key.topicId(), key.partition()),
                        value == null
                                ? null
                                : StoredData.decode(value, OffsetValue.HIGHEST_VERSION, OffsetValue::read));
            default ->
                throw new MalformedMessageException(
                        "A record is of the unknown kind %d. Run the newer Millrace that wrote it."
                                .formatted(key.kind()));
        };
    }

    private static GroupValue stored(Header header) {
        return new GroupValue()
                .phase(header.phase().name())
                .epoch(header.epoch())
                .protocolType(header.protocolType())
                .protocolName(header.protocolName())
                .leaderId(header.leaderId())
                .topicsHash(header.topicsHash())
                .changedMillis(header.changedMillis());
    }

    private static Header header(byte[] bytes) {
        GroupValue value = StoredData.decode(bytes, GroupValue.HIGHEST_VERSION, GroupValue::read);
        return new Header(
                Header.Phase.valueOf(value.phase()),
                value.epoch(),
                value.protocolType(),
                value.protocolName(),
                value.leaderId(),
                value.topicsHash(),
                value.changedMillis());
    }

    private static HoldingValue stored(Holding holding) {
        return new HoldingValue()
                .epoch(holding.epoch())
                .previousEpoch(holding.previousEpoch())
                .granted(stored(holding.granted()))
                .revoking(stored(holding.revoking()))
                .target(TopicPartition.byTopic(
                        holding.target(),
                        (topicId, indexes) -> new HeldTopic().topicId(topicId).partitions(indexes)))
                .fromLeader(holding.fromLeader().array());
    }

    private static List<HeldTopic> stored(NavigableMap<TopicPartition, Integer> sinceEpochs) {
        return TopicPartition.byTopic(
                sinceEpochs.keySet(),
                (topicId, indexes) -> new HeldTopic()
                        .topicId(topicId)
                        .partitions(indexes)
                        .sinceEpochs(indexes.stream()
                                .map(index -> sinceEpochs.get(new TopicPartition(topicId, index)))
                                .toList()));
    }

    private static Holding holding(byte[] bytes) {
        HoldingValue value = StoredData.decode(bytes, HoldingValue.HIGHEST_VERSION, HoldingValue::read);
        return new Holding(
                value.epoch(),
                value.previousEpoch(),
                sinceEpochs(value.granted()),
                sinceEpochs(value.revoking()),
                TopicPartition.setOf(value.target(), HeldTopic::topicId, HeldTopic::partitions),
                ByteBuffer.wrap(value.fromLeader()));
    }

    private static NavigableMap<TopicPartition, Integer> sinceEpochs(List<HeldTopic> topics) {
        NavigableMap<TopicPartition, Integer> sinceEpochs = new TreeMap<>();
        for (HeldTopic topic : topics) {
            for (int at = 0; at < topic.partitions().size(); at++) {
                sinceEpochs.put(
                        new TopicPartition(topic.topicId(), topic.partitions().get(at)),
                        topic.sinceEpochs().get(at));
            }
        }
        return sinceEpochs;
    }
}
