package io.millrace.consumer.fetch.state;

import io.millrace.protocol.Defaults;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchRequest.FetchPartition;
import io.millrace.protocol.message.FetchRequest.FetchTopic;
import io.millrace.protocol.message.FetchRequest.ForgottenTopic;
import io.millrace.protocol.message.FetchResponse.FetchableTopicResponse;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one broker remembers of this consumer's fetches (KIP-227), so that a request names only what changed. It has one
 * request in flight at a time. Guarded by the consumer's lock.
 */
public final class FetchSession {
    private static final int NO_SESSION = 0;
    private static final int OPENING_EPOCH = 0;
    private static final int CLOSING_EPOCH = -1;

    /** @param version of the position, by which an answer that a seek has overtaken is known */
    public record Wish(TopicPartition partition, UUID topicId, int leaderEpoch, Position.Place from, int version) {}

    private final int partitionMaxBytes;
    private final Map<UUID, String> topicNames = new HashMap<>();
    private Map<TopicPartition, Wish> told = new HashMap<>();
    private int id = NO_SESSION;
    private int epoch = OPENING_EPOCH;
    private int fullRequests;

    public FetchSession(int partitionMaxBytes) {
        this.partitionMaxBytes = partitionMaxBytes;
    }

    /** A request for exactly these partitions, with its limits still to be set. */
    public FetchRequest request(List<Wish> wishes) {
        List<Wish> ordered = wishes;
        if (epoch == OPENING_EPOCH) {
            told.clear();
            topicNames.clear();
            // The first partitions may fill the response. Within a session, the broker lets them take turns.
            ordered = new ArrayList<>(wishes);
            Collections.rotate(ordered, fullRequests++);
        }
        Map<TopicPartition, Wish> forgotten = told;
        told = new HashMap<>(2 * wishes.size());
        List<FetchTopic> topics = new ArrayList<>();
        for (Wish wish : ordered) {
            told.put(wish.partition(), wish);
            Wish before = forgotten.get(wish.partition());
            if (before != null && before.topicId().equals(wish.topicId())) {
                forgotten.remove(wish.partition());
            }
            if (!wish.equals(before)) {
                add(wish, topics);
            }
        }
        return new FetchRequest()
                .sessionId(id)
                .sessionEpoch(epoch)
                .topics(topics)
                .forgottenTopicsData(
                        forgotten.values().stream().map(FetchSession::forget).toList());
    }

    /** What the last request wanted of a partition that its response names. */
    public @Nullable Wish wishFor(FetchableTopicResponse topic, int partition) {
        String name = topic.topicId().equals(Defaults.ZERO_UUID) ? topic.topic() : topicNames.get(topic.topicId());
        return name == null ? null : told.get(new TopicPartition(name, partition));
    }

    public void onResponse(int sessionId) {
        id = sessionId;
        epoch = sessionId == NO_SESSION ? OPENING_EPOCH : epoch % Integer.MAX_VALUE + 1;
    }

    /** The next request names everything, and replaces the session if the broker still has it. */
    public void onFailure() {
        epoch = OPENING_EPOCH;
    }

    /** Frees the session's place in the broker's cache. Null if there is no session. */
    public @Nullable FetchRequest closingRequest() {
        return id == NO_SESSION ? null : new FetchRequest().sessionId(id).sessionEpoch(CLOSING_EPOCH);
    }

    private void add(Wish wish, List<FetchTopic> topics) {
        String name = wish.partition().topic();
        if (topics.isEmpty() || !topics.get(topics.size() - 1).topic().equals(name)) {
            topics.add(new FetchTopic().topic(name).topicId(wish.topicId()).partitions(new ArrayList<>()));
            topicNames.put(wish.topicId(), name);
        }
        topics.get(topics.size() - 1)
                .partitions()
                .add(new FetchPartition()
                        .partition(wish.partition().partition())
                        .currentLeaderEpoch(wish.leaderEpoch())
                        .fetchOffset(wish.from().offset())
                        .lastFetchedEpoch(wish.from().epoch())
                        .partitionMaxBytes(partitionMaxBytes));
    }

    private static ForgottenTopic forget(Wish wish) {
        return new ForgottenTopic()
                .topic(wish.partition().topic())
                .topicId(wish.topicId())
                .partitions(List.of(wish.partition().partition()));
    }
}
