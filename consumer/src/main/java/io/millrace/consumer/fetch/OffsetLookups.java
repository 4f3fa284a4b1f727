package io.millrace.consumer.fetch;

import static java.util.Objects.requireNonNull;

import io.millrace.client.Client;
import io.millrace.client.cluster.Node;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.error.BrokerException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.consumer.wire.ByTopic;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ListOffsetsRequest;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsPartition;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsTopic;
import io.millrace.protocol.message.ListOffsetsResponse;
import io.millrace.protocol.message.ListOffsetsResponse.ListOffsetsPartitionResponse;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Asks leaders for the start, the end or the offset of a time, until they answer or the asker cancels. Guarded by the
 * consumer's lock, and sends on the I/O thread.
 */
public final class OffsetLookups {
    public static final long START = -2;
    public static final long END = -1;

    private static final int LOWEST_VERSION = 2;
    private static final int HIGHEST_VERSION = 9;

    /** @param offset negative if no record is as late as the time */
    public record Found(long offset, long timestamp, int leaderEpoch) {}

    private final class Lookup {
        final TopicPartition partition;
        final long timestamp;
        final CompletableFuture<Found> answer = new CompletableFuture<>();
        final RetryTimer retry = new RetryTimer(client);
        int leaderEpoch;
        boolean isInFlight;

        Lookup(TopicPartition partition, long timestamp) {
            this.partition = partition;
            this.timestamp = timestamp;
        }
    }

    private final Client client;
    private final Monitor monitor;
    private final Leaders leaders;
    private final byte isolationLevel;
    private final List<Lookup> open = new ArrayList<>();

    public OffsetLookups(Client client, Monitor monitor, FetchSettings settings) {
        this.client = client;
        this.monitor = monitor;
        leaders = new Leaders(client, monitor);
        isolationLevel = settings.isolation().wireCode();
    }

    /** @param timestamp or {@link #START} or {@link #END}. The caller must be watching the topic. */
    public CompletableFuture<Found> lookUp(TopicPartition partition, long timestamp) {
        Lookup lookup = new Lookup(partition, timestamp);
        open.add(lookup);
        client.io().wakeUp();
        return lookup.answer;
    }

    public void advance(long nowNanos) {
        open.removeIf(lookup -> lookup.answer.isDone());
        Map<Node, Map<TopicPartition, Lookup>> byLeader = new HashMap<>();
        for (Lookup lookup : open) {
            boolean isDue = !lookup.isInFlight && lookup.retry.isOver(nowNanos);
            PartitionInfo info = isDue ? leaders.find(lookup.partition, lookup.answer::completeExceptionally) : null;
            if (info != null) {
                lookup.leaderEpoch = info.leaderEpoch();
                // A request may name a partition only once. The other lookup goes in a later pass.
                byLeader.computeIfAbsent(info.leader(), leader -> new HashMap<>())
                        .putIfAbsent(lookup.partition, lookup);
            }
        }
        byLeader.forEach((leader, lookups) -> {
            BrokerLink link = client.link(leader, Lane.LOOKUP);
            if (link.ready(nowNanos)) {
                ask(link, lookups);
            } else if (link.lastFailure() != null) {
                monitor.noteObstacle(link.lastFailure());
                client.cluster().refresh();
            }
        });
    }

    private void ask(BrokerLink link, Map<TopicPartition, Lookup> lookups) {
        short version = link.version(ApiKey.LIST_OFFSETS, LOWEST_VERSION, HIGHEST_VERSION);
        if (version == BrokerLink.UNSUPPORTED) {
            BrokerException unsupported = link.unsupported(ApiKey.LIST_OFFSETS);
            lookups.values().forEach(lookup -> lookup.answer.completeExceptionally(unsupported));
            return;
        }
        lookups.values().forEach(lookup -> lookup.isInFlight = true);
        List<ListOffsetsTopic> topics = ByTopic.group(
                lookups.keySet(),
                partition -> describe(requireNonNull(lookups.get(partition))),
                (name, partitions) -> new ListOffsetsTopic().name(name).partitions(partitions));
        link.send(
                new ListOffsetsRequest()
                        .replicaId(-1)
                        .isolationLevel(isolationLevel)
                        .topics(topics),
                version,
                monitor.handler(response -> onResponse(response, lookups), () -> retryTheRest(lookups)));
    }

    private static ListOffsetsPartition describe(Lookup lookup) {
        return new ListOffsetsPartition()
                .partitionIndex(lookup.partition.partition())
                .currentLeaderEpoch(lookup.leaderEpoch)
                .timestamp(lookup.timestamp);
    }

    private void onResponse(ListOffsetsResponse response, Map<TopicPartition, Lookup> lookups) {
        for (var topic : response.topics()) {
            for (ListOffsetsPartitionResponse found : topic.partitions()) {
                Lookup lookup = lookups.get(new TopicPartition(topic.name(), found.partitionIndex()));
                if (lookup != null) {
                    settle(lookup, found);
                }
            }
        }
        retryTheRest(lookups);
    }

    private void settle(Lookup lookup, ListOffsetsPartitionResponse found) {
        ErrorCode error = ErrorCode.byCode(found.errorCode());
        if (error == ErrorCode.NONE) {
            if (found.offset() >= 0 || lookup.timestamp >= 0) {
                lookup.answer.complete(new Found(found.offset(), found.timestamp(), found.leaderEpoch()));
            }
            return;
        }
        var failure = new BrokerException("The offsets of " + lookup.partition + " cannot be looked up", error, null);
        if (error.isRetriable()) {
            monitor.noteObstacle(failure);
        } else {
            lookup.answer.completeExceptionally(failure);
        }
    }

    private void retryTheRest(Map<TopicPartition, Lookup> lookups) {
        for (Lookup lookup : lookups.values()) {
            if (!lookup.answer.isDone()) {
                lookup.isInFlight = false;
                lookup.retry.onFailure();
                client.cluster().refresh();
            }
        }
    }
}
