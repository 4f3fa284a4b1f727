package io.millrace.consumer.group;

import io.millrace.client.Client;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.group.state.OffsetMessages;
import io.millrace.consumer.group.state.OffsetMessages.Committed;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.OffsetFetchResponse;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Asks for the group's commits, until the coordinator gives a real answer or the asker cancels. Guarded by the
 * consumer's lock, and sends on the I/O thread.
 */
public final class CommittedOffsets {
    private static final int LOWEST_VERSION = 2;
    private static final int LAST_VERSION_BY_NAME = 9;

    private record Lookup(TopicPartition partition, CompletableFuture<Optional<OffsetAndMetadata>> answer) {}

    private final Client client;
    private final Monitor monitor;
    private final Coordinator coordinator;
    private final RetryTimer retry;
    private final List<Lookup> open = new ArrayList<>();
    private boolean isAsking;

    public CommittedOffsets(Client client, Monitor monitor, Coordinator coordinator) {
        this.client = client;
        this.monitor = monitor;
        this.coordinator = coordinator;
        retry = new RetryTimer(client);
    }

    public CompletableFuture<Optional<OffsetAndMetadata>> lookUp(TopicPartition partition) {
        Lookup lookup = new Lookup(partition, new CompletableFuture<>());
        open.add(lookup);
        client.io().wakeUp();
        return lookup.answer();
    }

    public void advance(long nowNanos) {
        open.removeIf(lookup -> lookup.answer().isDone());
        boolean isDue = !open.isEmpty() && !isAsking && retry.isOver(nowNanos);
        BrokerLink link = isDue ? coordinator.link(Lane.LOOKUP, nowNanos, this::failAll) : null;
        if (link == null) {
            return;
        }
        short version = link.version(ApiKey.OFFSET_FETCH, LOWEST_VERSION, LAST_VERSION_BY_NAME);
        if (version == BrokerLink.UNSUPPORTED) {
            failAll(link.unsupported(ApiKey.OFFSET_FETCH));
            return;
        }
        List<Lookup> asked = List.copyOf(open);
        Set<TopicPartition> partitions = asked.stream().map(Lookup::partition).collect(Collectors.toSet());
        isAsking = true;
        link.send(
                OffsetMessages.fetch(coordinator.groupId(), partitions),
                version,
                monitor.handler(response -> onResponse(response, asked, partitions), this::onFailure));
    }

    private void onResponse(OffsetFetchResponse response, List<Lookup> asked, Set<TopicPartition> partitions) {
        isAsking = false;
        Map<TopicPartition, Committed> answers = OffsetMessages.committed(response, partitions);
        ErrorCode passing = ErrorCode.NONE;
        for (Lookup lookup : asked) {
            Committed answer = answers.getOrDefault(lookup.partition(), Committed.UNANSWERED);
            if (answer.error() == ErrorCode.NONE) {
                lookup.answer().complete(answer.offset());
            } else if (answer.isWorthAskingAgain()) {
                passing = answer.error();
            } else {
                lookup.answer()
                        .completeExceptionally(coordinator.failure(
                                answer.error(), "cannot tell its commit for " + lookup.partition()));
            }
        }
        if (passing == ErrorCode.NONE) {
            retry.onSuccess();
        } else {
            coordinator.onPassingError(passing, "cannot tell its commits yet");
            retry.onFailure();
        }
    }

    private void onFailure() {
        isAsking = false;
        coordinator.forget();
    }

    private void failAll(MillraceException cause) {
        open.forEach(lookup -> lookup.answer().completeExceptionally(cause));
    }
}
