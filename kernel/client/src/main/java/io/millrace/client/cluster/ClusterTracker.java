package io.millrace.client.cluster;

import io.millrace.client.config.Address;
import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.Agent;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.IoThread;
import io.millrace.client.network.Network;
import io.millrace.client.network.ResponseHandler;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.spi.record.TopicPartition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link ClusterView} fresh. It asks one broker for as long as that answers, then the other known ones, and
 * then the bootstrap addresses again. Owned by the I/O thread, except where a method says otherwise.
 */
public final class ClusterTracker implements Agent {
    public static final int MAX_TOPIC_NAME_CHARS = 249;

    /** The first version that can refuse to create topics. */
    private static final int LOWEST_VERSION = 4;

    private static final int HIGHEST_VERSION = 13;

    private final IoThread io;
    private final Network network;
    private final NetworkSettings settings;
    private final boolean createsTopics;
    private final Set<String> tracked = new LinkedHashSet<>();
    private boolean tracksAll;
    private volatile ClusterView view = ClusterView.EMPTY;
    private volatile @Nullable MillraceException lastFailure;

    private @Nullable BrokerLink source;
    private int nextCandidate = ThreadLocalRandom.current().nextInt(1 << 16);
    private long questionsAsked;
    private volatile long lastQuestionAnswered;
    private boolean asking;
    private boolean wanted = true;
    private boolean urgent = true;
    private int fruitlessRefreshes;
    private long lastAnswerNanos = System.nanoTime();
    private long notBeforeNanos;

    /** @param createsTopics whether asking about a topic lets the broker create it */
    public ClusterTracker(IoThread io, Network network, NetworkSettings settings, boolean createsTopics) {
        this.io = io;
        this.network = network;
        this.settings = settings;
        this.createsTopics = createsTopics;
    }

    /** From any thread. Call it on the application's, before a name reaches {@link #track}. */
    public static void checkTopicName(String topic) {
        if (topic.isEmpty() || topic.length() > MAX_TOPIC_NAME_CHARS) {
            throw new BrokerException(
                    "A topic's name has " + topic.length() + " characters",
                    ErrorCode.INVALID_TOPIC_EXCEPTION,
                    "Use 1 to " + MAX_TOPIC_NAME_CHARS + ".");
        }
    }

    /** From any thread. The same object for as long as nothing changes. */
    public ClusterView view() {
        return view;
    }

    /** From any thread. Why the last refresh failed, with address and cause; null if it worked. */
    public @Nullable MillraceException lastFailure() {
        return lastFailure;
    }

    /** Includes a topic from now on. A new one is asked about at once. */
    public void track(String topic) {
        if (tracked.add(topic)) {
            refreshAtOnce();
        }
    }

    /** The topic leaves the view with the next refresh. */
    public void untrack(String topic) {
        tracked.remove(topic);
    }

    /** While on, the view holds every topic that exists, and none is created. */
    public void trackAll(boolean all) {
        if (all && !tracksAll) {
            refreshAtOnce();
        }
        tracksAll = all;
    }

    /** Asks again soon. Call it in every pass in which the view lacks something: it backs off while nothing changes. */
    public void refresh() {
        if (!wanted) {
            wanted = true;
            io.wakeUp();
        }
    }

    /** Like {@link #refresh}, and returns a ticket for {@link #hasRefreshed}. */
    public long refreshFromNow() {
        refresh();
        return questionsAsked + 1;
    }

    /** From any thread. Whether the view answers a question that was asked after the ticket was given. */
    public boolean hasRefreshed(long ticket) {
        return lastQuestionAnswered >= ticket;
    }

    /** Takes the new leader that a broker named in an error, which saves waiting for a refresh. */
    public void learnLeader(TopicPartition partition, Node leader, int leaderEpoch) {
        view = view.withLeader(partition, leader, leaderEpoch);
    }

    /** A ready link for a question that any broker can answer, or null while one is being sought. */
    public @Nullable BrokerLink anyBroker(long nowNanos) {
        if (source != null && source.isDown()) {
            lastFailure = source.lastFailure();
            source = null;
        }
        if (source == null) {
            source = nextSource(nowNanos);
        }
        if (source != null && source.ready(nowNanos)) {
            return source;
        }
        if (source != null && source.isDown()) {
            io.wakeUp();
        }
        return null;
    }

    @Override
    public void poll(long nowNanos) {
        if (asking || !(wanted || io.isDue(lastAnswerNanos + settings.metadataMaxAgeNanos(), nowNanos))) {
            return;
        }
        BrokerLink link = urgent || io.isDue(notBeforeNanos, nowNanos) ? anyBroker(nowNanos) : null;
        if (link != null) {
            ask(link);
        }
    }

    @Override
    public void stop(MillraceException cause) {
        lastFailure = cause;
    }

    private void refreshAtOnce() {
        urgent = true;
        fruitlessRefreshes = 0;
        refresh();
    }

    private @Nullable BrokerLink nextSource(long nowNanos) {
        List<Address> candidates = Stream.concat(
                        view.nodes().values().stream().map(Node::address), settings.bootstrap().stream())
                .distinct()
                .toList();
        for (int tried = 0; tried < candidates.size(); tried++) {
            BrokerLink link = network.link(
                    candidates.get(Math.floorMod(nextCandidate++, candidates.size())), Network.Lane.LOOKUP);
            if (link.ready(nowNanos) || !link.isDown()) {
                return link;
            }
            lastFailure = link.lastFailure();
        }
        return null;
    }

    private void ask(BrokerLink link) {
        urgent = false;
        short version = link.version(ApiKey.METADATA, LOWEST_VERSION, HIGHEST_VERSION);
        if (version == BrokerLink.UNSUPPORTED) {
            onFailure(link.unsupported(ApiKey.METADATA));
            return;
        }
        MetadataRequest request = new MetadataRequest()
                .topics(
                        tracksAll
                                ? null
                                : tracked.stream()
                                        .map(topic -> new MetadataRequestTopic().name(topic))
                                        .toList())
                .allowAutoTopicCreation(createsTopics && !tracksAll);
        questionsAsked++;
        asking = true;
        wanted = false;
        link.send(
                request, version, ResponseHandler.of(response -> onResponse(link, response, version), this::onFailure));
    }

    private void onResponse(BrokerLink link, MetadataResponse response, short version) {
        ErrorCode error = ErrorCode.byCode(response.errorCode());
        if (error != ErrorCode.NONE || response.brokers().isEmpty()) {
            if (error == ErrorCode.REBOOTSTRAP_REQUIRED) {
                view = new ClusterView(view.clusterId(), Map.of(), view.topics());
            }
            onFailure(new BrokerException(
                    "The broker at " + link.address() + " cannot describe its cluster",
                    error == ErrorCode.NONE ? ErrorCode.BROKER_NOT_AVAILABLE : error,
                    null));
            return;
        }
        long nowNanos = System.nanoTime();
        ClusterView updated = view.updatedBy(response, version);
        boolean changed = !updated.equals(view);
        if (changed) {
            view = updated;
        }
        if (changed || nowNanos - lastAnswerNanos > 2 * settings.retryBackoff().maxNanos()) {
            fruitlessRefreshes = 0;
        }
        lastQuestionAnswered = questionsAsked;
        lastFailure = null;
        lastAnswerNanos = nowNanos;
        backOff();
    }

    private void onFailure(MillraceException failure) {
        lastFailure = failure;
        source = null;
        wanted = true;
        backOff();
    }

    private void backOff() {
        asking = false;
        notBeforeNanos = System.nanoTime() + settings.retryBackoff().nanosAfter(++fruitlessRefreshes);
        io.wakeUp();
    }
}
