package io.millrace.consumer.fetch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.millrace.client.Client;
import io.millrace.client.cluster.Node;
import io.millrace.client.error.BrokerException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.fetch.state.FetchSession;
import io.millrace.consumer.fetch.state.FetchSession.Wish;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchResponse;
import java.util.ArrayList;
import java.util.List;

/** The fetches from one broker, one at a time. Guarded by the consumer's lock, and sends on the I/O thread. */
final class Source {
    /** One for the application to read, and one on its way. This is what bounds the consumer's memory. */
    private static final int MAX_RESPONSES_HELD = 2;

    private static final int LOWEST_VERSION = 4;
    private static final int LAST_VERSION_BY_NAME = 12;
    private static final int HIGHEST_VERSION = 18;

    private final Client client;
    private final Monitor monitor;
    private final Node node;
    private final FetchSettings settings;
    private final Arrivals arrivals;
    private final FetchSession session;
    private final RetryTimer retry;
    private final List<Wish> wishes = new ArrayList<>();
    private boolean isFetching;
    private int responsesHeld;
    private short version;

    Source(Client client, Monitor monitor, Node node, FetchSettings settings, Arrivals arrivals) {
        this.client = client;
        this.monitor = monitor;
        this.node = node;
        this.settings = settings;
        this.arrivals = arrivals;
        session = new FetchSession(settings.partitionMaxBytes());
        retry = new RetryTimer(client);
    }

    boolean hasRoom() {
        return !isFetching && responsesHeld < MAX_RESPONSES_HELD;
    }

    /** For the {@link #advance} of this pass only. */
    void want(Wish wish) {
        wishes.add(wish);
    }

    void advance(long nowNanos) {
        if (!wishes.isEmpty() && retry.isOver(nowNanos)) {
            BrokerLink link = client.link(node, Lane.DATA);
            if (link.ready(nowNanos)) {
                fetch(link);
            } else if (link.lastFailure() != null) {
                client.cluster().refresh();
            }
        }
        wishes.clear();
    }

    void closeSession(long nowNanos) {
        FetchRequest closing = session.closingRequest();
        BrokerLink link = client.link(node, Lane.LOOKUP); // A fetch may be waiting on the other connection.
        if (closing != null && link.ready(nowNanos)) {
            link.send(closing, version, monitor.handler(response -> {}, () -> {}));
        }
    }

    private void fetch(BrokerLink link) {
        boolean lacksIds = wishes.stream().anyMatch(wish -> wish.topicId().equals(Defaults.ZERO_UUID));
        version = link.version(ApiKey.FETCH, LOWEST_VERSION, lacksIds ? LAST_VERSION_BY_NAME : HIGHEST_VERSION);
        if (version == BrokerLink.UNSUPPORTED) {
            monitor.report(link.unsupported(ApiKey.FETCH));
            return;
        }
        FetchRequest request = session.request(wishes)
                .minBytes(settings.minBytes())
                .maxBytes(settings.maxBytes())
                .maxWaitMs(settings.maxWaitMillis())
                .isolationLevel(settings.isolation().wireCode());
        isFetching = true;
        long waitNanos = MILLISECONDS.toNanos(settings.maxWaitMillis());
        link.send(request, version, waitNanos, monitor.handler(this::onResponse, this::onFailure));
    }

    private void onResponse(FetchResponse response) {
        ErrorCode error = ErrorCode.byCode(response.errorCode());
        if (error != ErrorCode.NONE) {
            if (!error.isRetriable()) {
                monitor.report(
                        new BrokerException("The broker at " + node.address() + " refused a fetch", error, null));
            }
            onFailure();
            return;
        }
        isFetching = false;
        retry.onSuccess();
        if (arrivals.accept(response, session, this::onReleased)) {
            responsesHeld++;
        }
        session.onResponse(response.sessionId());
    }

    private void onFailure() {
        isFetching = false;
        session.onFailure();
        retry.onFailure();
        client.cluster().refresh();
    }

    private void onReleased() {
        responsesHeld--;
        if (!isFetching) {
            client.io().wakeUp();
        }
    }
}
