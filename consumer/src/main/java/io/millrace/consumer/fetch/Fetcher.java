package io.millrace.consumer.fetch;

import io.millrace.client.Client;
import io.millrace.client.cluster.ClusterView;
import io.millrace.client.cluster.Node;
import io.millrace.client.cluster.PartitionInfo;
import io.millrace.client.cluster.TopicInfo;
import io.millrace.consumer.fetch.state.FetchSession.Wish;
import io.millrace.consumer.fetch.state.Position;
import io.millrace.consumer.runtime.Monitor;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks each partition's leader for its next records. Runs on the I/O thread, under the consumer's lock. */
public final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);

    private final Client client;
    private final Monitor monitor;
    private final Feeds feeds;
    private final Leaders leaders;
    private final FetchSettings settings;
    private final Map<Node, Source> sources = new HashMap<>();

    public Fetcher(Client client, Monitor monitor, Feeds feeds, FetchSettings settings) {
        this.client = client;
        this.monitor = monitor;
        this.feeds = feeds;
        this.settings = settings;
        leaders = new Leaders(client, monitor);
    }

    public void advance(long nowNanos) {
        ClusterView view = client.cluster().view();
        for (Feed feed : feeds.all()) {
            PartitionInfo info = feed.wantsRecords(nowNanos) ? leaders.find(feed.partition, monitor::report) : null;
            Node leader = info == null ? null : info.leader();
            if (info == null || leader == null) {
                continue;
            }
            Source source = sources.computeIfAbsent(leader, this::newSource);
            TopicInfo topic = source.hasRoom() ? view.topic(feed.partition.topic()) : null;
            if (topic != null && isSameTopic(feed, topic)) {
                Position position = feed.position;
                source.want(new Wish(
                        feed.partition, topic.id(), info.leaderEpoch(), position.fetched(), position.version()));
            }
        }
        sources.values().forEach(source -> source.advance(nowNanos));
    }

    /** Tells the brokers that they may forget this consumer, and waits for no answer. */
    public void closeSessions(long nowNanos) {
        sources.values().forEach(source -> source.closeSession(nowNanos));
    }

    private Source newSource(Node leader) {
        return new Source(client, monitor, leader, settings, new Arrivals(client, monitor, feeds, settings));
    }

    /** The offsets and epochs of a deleted topic mean nothing in its namesake, all of which is news. */
    private boolean isSameTopic(Feed feed, TopicInfo topic) {
        if (!topic.hasId() || topic.id().equals(feed.topicId)) {
            return true;
        }
        if (feed.topicId == null) {
            feed.topicId = topic.id();
            return true;
        }
        if (feed.position.isDrained()) {
            LOG.warn("The topic of {} was deleted and created again, so it is read from its start", feed.partition);
            feed.topicId = topic.id();
            feed.position.reset(Position.Need.START_OFFSET);
            client.io().wakeUp();
        }
        return false;
    }
}
