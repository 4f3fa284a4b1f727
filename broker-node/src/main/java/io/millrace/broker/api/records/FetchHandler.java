package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.partition.Leaders;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchResponse;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Fetch 4 to 18, for consumers. Unlike in Kafka, a response holds whole batches only, and a fetch session belongs to
 * its connection. With no transactions, both isolation levels read up to the high watermark.
 */
final class FetchHandler implements ApiHandler<FetchRequest, FetchResponse> {
    private final Leaders leaders;
    private final ColdReads coldReads;
    private final int maxFetchBytes;
    private final AtomicInteger lastSessionId = new AtomicInteger();

    @Inject
    FetchHandler(Leaders leaders, ColdReads coldReads, RecordLimits limits) {
        this.leaders = leaders;
        this.coldReads = coldReads;
        this.maxFetchBytes = limits.maxFetchBytes();
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.FETCH;
    }

    @Override
    public CompletableFuture<FetchResponse> handle(FetchRequest request, RequestContext context) {
        FetchSession session = context.peer().state(FetchSession.class, FetchSession::new);
        try {
            session.update(request, context.version(), this::newSessionId);
        } catch (ApiException refusal) {
            return CompletableFuture.completedFuture(
                    new FetchResponse().errorCode(refusal.error().code()));
        }
        for (FetchTarget target : session.targets()) {
            target.resolve(leaders, context.version());
        }
        int maxBytes = Math.min(request.maxBytes(), maxFetchBytes);
        var fetch =
                new PendingFetch(session, context.peer(), coldReads, Math.min(request.minBytes(), maxBytes), maxBytes);
        return fetch.begin(request.maxWaitMs());
    }

    private int newSessionId() {
        return lastSessionId.updateAndGet(FetchSession::successor);
    }
}
