package io.millrace.broker.api.records;

import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchRequest.FetchPartition;
import io.millrace.protocol.message.FetchRequest.FetchTopic;
import io.millrace.protocol.message.FetchRequest.ForgottenTopic;
import io.millrace.protocol.message.FetchResponse;
import io.millrace.protocol.message.FetchResponse.FetchableTopicResponse;
import io.millrace.protocol.message.FetchResponse.PartitionData;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * The partitions that a connection fetches. If the client asks for a session (KIP-227) they are kept between requests,
 * which then carry only what changed. Tying it to the connection bounds the sessions and needs no lock.
 */
final class FetchSession {
    private static final int MAX_PARTITIONS = 100_000;
    private static final int NO_SESSION = 0;
    private static final int OPENING_EPOCH = 0;
    private static final int CLOSING_EPOCH = -1;
    private static final int FIRST_VERSION_BY_ID = 13;

    private record Key(TopicRef topic, int index) {}

    private final Map<Key, FetchTarget> targets = new LinkedHashMap<>();
    private int id = NO_SESSION;
    private int nextEpoch;
    private boolean byId;

    static int successor(int positive) {
        return positive == Integer.MAX_VALUE ? 1 : positive + 1;
    }

    /** In the order in which they get to fill a response. */
    Collection<FetchTarget> targets() {
        return targets.values();
    }

    void update(FetchRequest request, short version, IntSupplier newId) {
        if (request.sessionEpoch() == OPENING_EPOCH || request.sessionEpoch() == CLOSING_EPOCH) {
            targets.clear();
            id = request.sessionEpoch() == OPENING_EPOCH ? newId.getAsInt() : NO_SESSION;
            nextEpoch = 1;
            byId = version >= FIRST_VERSION_BY_ID;
        } else {
            requireContinuation(request, version);
            nextEpoch = successor(nextEpoch);
        }
        for (FetchTopic topic : request.topics()) {
            var ref = new TopicRef(topic.topic(), topic.topicId(), byId);
            for (FetchPartition wanted : topic.partitions()) {
                targets.computeIfAbsent(new Key(ref, wanted.partition()), key -> new FetchTarget(ref, wanted))
                        .want(wanted);
            }
        }
        for (ForgottenTopic topic : request.forgottenTopicsData()) {
            var ref = new TopicRef(topic.topic(), topic.topicId(), byId);
            topic.partitions().forEach(index -> targets.remove(new Key(ref, index)));
        }
        if (targets.size() > MAX_PARTITIONS) {
            id = NO_SESSION; // Served this once; the client then sends full requests.
        }
    }

    private void requireContinuation(FetchRequest request, short version) {
        if (id == NO_SESSION || request.sessionId() != id) {
            throw new ApiException(ErrorCode.FETCH_SESSION_ID_NOT_FOUND, "This connection has no such session.");
        }
        if (request.sessionEpoch() != nextEpoch) {
            throw new ApiException(ErrorCode.INVALID_FETCH_SESSION_EPOCH, "The next epoch is " + nextEpoch + ".");
        }
        if (byId != version >= FIRST_VERSION_BY_ID) {
            throw new ApiException(ErrorCode.FETCH_SESSION_TOPIC_ID_ERROR, "The session names its topics otherwise.");
        }
    }

    /** Lists the partitions of which the last read found something that the client does not know. */
    FetchResponse respond() {
        List<FetchableTopicResponse> topics = new ArrayList<>();
        List<PartitionData> partitions = List.of();
        List<Key> served = new ArrayList<>();
        TopicRef lastTopic = null;
        for (Map.Entry<Key, FetchTarget> entry : targets.entrySet()) {
            PartitionData news = entry.getValue().takeNews();
            if (news == null) {
                continue;
            }
            TopicRef topic = entry.getKey().topic();
            if (!topic.equals(lastTopic)) {
                lastTopic = topic;
                partitions = new ArrayList<>();
                topics.add(new FetchableTopicResponse()
                        .topic(topic.name())
                        .topicId(topic.id())
                        .partitions(partitions));
            }
            partitions.add(news);
            if (news.records().sizeInBytes() > 0) {
                served.add(entry.getKey());
            }
        }
        if (id == NO_SESSION) {
            targets.clear();
        } else {
            // They go to the back, so that a busy partition cannot starve the others.
            served.forEach(key -> targets.put(key, targets.remove(key)));
        }
        return new FetchResponse().sessionId(id).responses(topics);
    }
}
