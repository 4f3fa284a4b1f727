package io.millrace.consumer.group;

import io.millrace.client.Client;
import io.millrace.client.cluster.Node;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.RetryTimer;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.FindCoordinatorResponse;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the broker that coordinates the group, and again when that moves. On the I/O thread, under the consumer's lock. */
public final class Coordinator {
    /** The last that asks about a single group. */
    private static final int HIGHEST_VERSION = 3;

    private final Client client;
    private final Monitor monitor;
    private final String groupId;
    private final RetryTimer retry;
    private @Nullable Node node;
    private @Nullable MillraceException refusal;
    private boolean isAsking;

    public Coordinator(Client client, Monitor monitor, String groupId) {
        this.client = client;
        this.monitor = monitor;
        this.groupId = groupId;
        retry = new RetryTimer(client);
    }

    String groupId() {
        return groupId;
    }

    /**
     * A ready link, or null while one is being sought.
     *
     * @param onRefusal is told if the search has failed in a way that retrying would not cure
     */
    @Nullable
    BrokerLink link(Lane lane, long nowNanos, Consumer<MillraceException> onRefusal) {
        if (refusal != null) {
            onRefusal.accept(refusal);
            refusal = null;
            return null;
        }
        if (node == null) {
            search(nowNanos);
            return null;
        }
        BrokerLink link = client.link(node, lane);
        if (link.ready(nowNanos)) {
            return link;
        }
        if (link.isDown()) {
            monitor.noteObstacle(link.lastFailure());
            forget();
        }
        return null;
    }

    /** Whether no broker answers, so that a courtesy is not worth waiting for. */
    boolean isOutOfReach() {
        return node == null && client.cluster().lastFailure() != null;
    }

    void forget() {
        if (node != null) {
            node = null;
            retry.onFailure();
            client.io().wakeUp();
        }
    }

    /** Takes the error of an answer that will be asked for again. */
    void onPassingError(ErrorCode error, String what) {
        monitor.noteObstacle(failure(error, what));
        if (error == ErrorCode.NOT_COORDINATOR || error == ErrorCode.COORDINATOR_NOT_AVAILABLE) {
            forget();
        }
    }

    /** @param what the group did, as in "refused a commit" */
    BrokerException failure(ErrorCode error, String what) {
        return new BrokerException("Group '" + groupId + "' " + what, error, null);
    }

    private void search(long nowNanos) {
        BrokerLink link = !isAsking && retry.isOver(nowNanos) ? client.cluster().anyBroker(nowNanos) : null;
        if (link == null) {
            return;
        }
        short version = link.version(ApiKey.FIND_COORDINATOR, 0, HIGHEST_VERSION);
        if (version == BrokerLink.UNSUPPORTED) {
            refusal = link.unsupported(ApiKey.FIND_COORDINATOR);
            retry.onFailure();
            return;
        }
        isAsking = true;
        link.send(
                new FindCoordinatorRequest().key(groupId), version, monitor.handler(this::onResponse, this::onFailure));
    }

    private void onResponse(FindCoordinatorResponse response) {
        ErrorCode error = ErrorCode.byCode(response.errorCode());
        if (error == ErrorCode.NONE) {
            isAsking = false;
            retry.onSuccess();
            node = new Node(response.nodeId(), response.host(), response.port());
            return;
        }
        BrokerException failure = failure(error, "has no coordinator");
        monitor.noteObstacle(failure);
        refusal = error.isRetriable() ? null : failure;
        onFailure();
    }

    private void onFailure() {
        isAsking = false;
        retry.onFailure();
    }
}
