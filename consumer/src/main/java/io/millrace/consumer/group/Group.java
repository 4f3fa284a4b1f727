package io.millrace.consumer.group;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.millrace.client.Client;
import io.millrace.consumer.group.state.MemberSettings;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.TopicWatch;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts that a consumer has only with a {@code group.id}. Guarded by the consumer's lock. */
public record Group(Client client, Member member, CommitSender commits, CommittedOffsets committed) {
    private static final Logger LOG = LoggerFactory.getLogger(Group.class);

    /** How late a heartbeat, an automatic commit or a commit's time-out may be. */
    private static final long TICK_NANOS = MILLISECONDS.toNanos(50);

    /** @param onCommitted runs on the I/O thread, without the lock */
    public static Group create(
            Client client,
            Monitor monitor,
            TopicWatch topics,
            Subscription subscription,
            MemberSettings settings,
            Consumer<Map<TopicPartition, OffsetAndMetadata>> onCommitted) {
        Coordinator coordinator = new Coordinator(client, monitor, settings.groupId());
        Member member = new Member(client, monitor, coordinator, subscription, topics, settings);
        return new Group(
                client,
                member,
                new CommitSender(client, monitor, coordinator, member, settings.instanceId(), onCommitted),
                new CommittedOffsets(client, monitor, coordinator));
    }

    /** On the I/O thread. */
    public void advance(long nowNanos) {
        member.advance(nowNanos);
        commits.advance(nowNanos);
        committed.advance(nowNanos);
        client.io().wakeUpAt(nowNanos + TICK_NANOS);
    }

    /** For a commit that no caller waits for. A failure only means that records may come again, so it is logged. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void commitQuietly(Map<TopicPartition, OffsetAndMetadata> offsets, long deadlineNanos) {
        if (!offsets.isEmpty() && member.identity() != null) {
            commits.commit(offsets, deadlineNanos).exceptionally(failure -> {
                LOG.warn("An automatic commit failed, so records may be delivered again. {}", failure.getMessage());
                return false;
            });
        }
    }
}
