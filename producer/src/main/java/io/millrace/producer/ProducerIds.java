package io.millrace.producer;

import io.millrace.client.Client;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.ResponseHandler;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.InitProducerIdResponse;
import org.jspecify.annotations.Nullable;

/** Obtains the id under which an idempotent producer numbers its batches. Owned by the I/O thread. */
final class ProducerIds {
    private static final int HIGHEST_VERSION = 4;

    private final Client client;
    private Stamp granted = Stamp.NONE;
    private boolean wanted;
    private boolean asking;
    private int failures;
    private long notBeforeNanos;
    private @Nullable MillraceException lastFailure;

    ProducerIds(Client client, boolean idempotent) {
        this.client = client;
        wanted = idempotent;
    }

    /** At sequence 0, or {@link Stamp#NONE}. */
    Stamp granted() {
        return granted;
    }

    /** Null once an id was granted. */
    @Nullable
    MillraceException lastFailure() {
        return lastFailure;
    }

    void requestNew() {
        if (!wanted) {
            wanted = true;
            client.io().wakeUp();
        }
    }

    void poll(long nowNanos) {
        if (!wanted || asking || (failures > 0 && !client.io().isDue(notBeforeNanos, nowNanos))) {
            return;
        }
        BrokerLink link = client.cluster().anyBroker(nowNanos);
        if (link == null) {
            return;
        }
        short version = link.version(ApiKey.INIT_PRODUCER_ID, 0, HIGHEST_VERSION);
        if (version == BrokerLink.UNSUPPORTED) {
            onFailure(link.unsupported(ApiKey.INIT_PRODUCER_ID));
            return;
        }
        asking = true;
        link.send(
                new InitProducerIdRequest().transactionTimeoutMs(Integer.MAX_VALUE),
                version,
                ResponseHandler.of(this::onResponse, this::onFailure));
    }

    private void onResponse(InitProducerIdResponse response) {
        ErrorCode error = ErrorCode.byCode(response.errorCode());
        if (error != ErrorCode.NONE) {
            onFailure(new BrokerException(
                    "The cluster gave no producer id, which enable.idempotence needs", error, null));
            return;
        }
        granted = new Stamp(response.producerId(), response.producerEpoch(), 0);
        asking = false;
        wanted = false;
        failures = 0;
        lastFailure = null;
    }

    private void onFailure(MillraceException failure) {
        asking = false;
        wanted = false; // The next batch that needs an id asks again.
        lastFailure = failure;
        notBeforeNanos = System.nanoTime() + client.settings().retryBackoff().nanosAfter(++failures);
    }
}
