package io.millrace.consumer.group;

import io.millrace.client.Client;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.error.CommitFailedException;
import io.millrace.consumer.group.state.CommitQueue;
import io.millrace.consumer.group.state.CommitQueue.Commit;
import io.millrace.consumer.group.state.Identity;
import io.millrace.consumer.group.state.OffsetMessages;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.core.OneLine;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetCommitResponse;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends commits in order, and retries each until its deadline. Guarded by the consumer's lock; sends on the I/O thread. */
public final class CommitSender {
    private static final int LOWEST_VERSION = 2;
    private static final int LAST_VERSION_BY_NAME = 9;

    private final Client client;
    private final Monitor monitor;
    private final Coordinator coordinator;
    private final Member member;
    private final @Nullable String instanceId;
    private final Consumer<Map<TopicPartition, OffsetAndMetadata>> onCommitted;
    private final CommitQueue<CompletableFuture<Boolean>> queue = new CommitQueue<>();
    private final RetryTimer retry;

    /** @param onCommitted runs on the I/O thread, without the lock */
    public CommitSender(
            Client client,
            Monitor monitor,
            Coordinator coordinator,
            Member member,
            @Nullable String instanceId,
            Consumer<Map<TopicPartition, OffsetAndMetadata>> onCommitted) {
        this.client = client;
        this.monitor = monitor;
        this.coordinator = coordinator;
        this.member = member;
        this.instanceId = instanceId;
        this.onCommitted = onCommitted;
        retry = new RetryTimer(client);
    }

    /** Completes after all earlier commits, so an empty one waits for those. */
    public CompletableFuture<Boolean> commit(Map<TopicPartition, OffsetAndMetadata> offsets, long deadlineNanos) {
        var outcome = new CompletableFuture<Boolean>();
        if (offsets.isEmpty() && queue.isEmpty()) {
            outcome.complete(true);
        } else if (member.identity() == null) {
            outcome.completeExceptionally(noMember());
        } else {
            queue.add(new Commit<>(Map.copyOf(offsets), deadlineNanos, outcome));
            client.io().wakeUp();
        }
        return outcome;
    }

    public boolean isIdle() {
        return queue.isEmpty();
    }

    public void advance(long nowNanos) {
        if (queue.isEmpty()) {
            return;
        }
        queue.abandon(commit -> nowNanos - commit.deadlineNanos() >= 0)
                .forEach(commit -> commit.ticket().completeExceptionally(monitor.timeout("a commit")));
        Identity identity = member.identity();
        if (identity == null) {
            failAll(noMember());
            return;
        }
        BrokerLink link = retry.isOver(nowNanos) ? coordinator.link(Lane.LOOKUP, nowNanos, this::failAll) : null;
        if (link != null) {
            send(link, identity);
        }
    }

    public void failAll(RuntimeException cause) {
        queue.abandon(commit -> true).forEach(commit -> commit.ticket().completeExceptionally(cause));
    }

    private void send(BrokerLink link, Identity identity) {
        short version = link.version(ApiKey.OFFSET_COMMIT, LOWEST_VERSION, LAST_VERSION_BY_NAME);
        if (version == BrokerLink.UNSUPPORTED) {
            failAll(link.unsupported(ApiKey.OFFSET_COMMIT));
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = queue.send();
        if (offsets == null) {
            return;
        }
        if (offsets.isEmpty()) {
            finish(Map.of());
            return;
        }
        boolean isMember = !identity.equals(Identity.NONE);
        link.send(
                OffsetMessages.commit(coordinator.groupId(), identity, offsets)
                        .groupInstanceId(isMember ? instanceId : null),
                version,
                monitor.handler(response -> onResponse(response, isMember), () -> {
                    coordinator.forget();
                    retryLater();
                }));
    }

    private void onResponse(OffsetCommitResponse response, boolean isMember) {
        Map<TopicPartition, ErrorCode> errors = OffsetMessages.errors(response);
        Optional<ErrorCode> passing = errors.values().stream()
                .filter(error -> isPassing(error, isMember))
                .findAny();
        if (passing.isPresent()) {
            coordinator.onPassingError(passing.get(), "put off a commit");
            retryLater();
        } else {
            finish(errors);
        }
    }

    /** A member need not judge a doubt about its identity: its heartbeats bring a newer one, or the news of its loss. */
    private static boolean isPassing(ErrorCode error, boolean isMember) {
        return doubtsIdentity(error) ? isMember : error.isRetriable() && error != ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    }

    private static boolean doubtsIdentity(ErrorCode error) {
        return switch (error) {
            case STALE_MEMBER_EPOCH,
                    FENCED_MEMBER_EPOCH,
                    ILLEGAL_GENERATION,
                    UNKNOWN_MEMBER_ID,
                    REBALANCE_IN_PROGRESS -> true;
            default -> false;
        };
    }

    private void retryLater() {
        queue.retry();
        retry.onFailure();
    }

    private void finish(Map<TopicPartition, ErrorCode> errors) {
        retry.onSuccess();
        for (Commit<CompletableFuture<Boolean>> commit : queue.finish()) {
            var refused = errors.entrySet().stream()
                    .filter(error -> commit.offsets().containsKey(error.getKey()))
                    .findAny();
            if (refused.isPresent()) {
                commit.ticket()
                        .completeExceptionally(
                                refusal(refused.get().getKey(), refused.get().getValue()));
            } else {
                commit.ticket().complete(true);
                if (!commit.offsets().isEmpty()) {
                    client.io().execute(() -> onCommitted.accept(commit.offsets()));
                }
            }
        }
    }

    private RuntimeException refusal(TopicPartition partition, ErrorCode error) {
        if (doubtsIdentity(error)) {
            return new CommitFailedException(
                    "Group '%s' has members, and takes commits only from them. Subscribe, or use another group.id."
                            .formatted(OneLine.escape(coordinator.groupId())));
        }
        return coordinator.failure(error, "refused the commit for " + partition);
    }

    private CommitFailedException noMember() {
        return new CommitFailedException(
                ("This consumer is no member of group '%s' now, so others may have its partitions."
                                + " Poll to join. If polls are far apart, lower max.poll.records or raise max.poll.interval.ms.")
                        .formatted(OneLine.escape(coordinator.groupId())));
    }
}
