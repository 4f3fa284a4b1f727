package io.millrace.broker.api;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.RequestHeader;
import io.millrace.protocol.message.Response;
import io.netty.buffer.ByteBuf;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Takes each request to the handler of its API. Immutable. */
public final class ApiTable {
    private static final int API_KEY_AT = 0;
    private static final int VERSION_AT = 2;
    private static final int CORRELATION_ID_AT = 4;

    private final Map<ApiKey, ApiHandler<?, ?>> handlers = new EnumMap<>(ApiKey.class);
    private final ApiVersionsHandler apiVersions;

    public ApiTable(Collection<ApiHandler<?, ?>> served, ClusterView cluster, int nodeId) {
        apiVersions = new ApiVersionsHandler(handlers.values(), cluster, nodeId);
        handlers.put(ApiKey.API_VERSIONS, apiVersions);
        for (ApiHandler<?, ?> handler : served) {
            if (handlers.put(handler.apiKey(), handler) != null) {
                throw new IllegalArgumentException("Two handlers serve " + handler.apiKey());
            }
        }
    }

    /** Decodes a frame, given without its size, and begins the request. Throws if no response could be understood. */
    public Exchange begin(ByteBuf frame, Peer peer) {
        short key = frame.getShort(API_KEY_AT);
        short version = frame.getShort(VERSION_AT);
        int correlationId = frame.getInt(CORRELATION_ID_AT);
        ApiKey api = ApiKey.byId(key);
        ApiHandler<?, ?> handler = handlers.get(api);
        if (handler == null) {
            throw new ApiException(
                    ErrorCode.UNSUPPORTED_VERSION, "this node does not serve API " + (api == null ? key : api));
        }
        if (version >= handler.lowestVersion() && version <= handler.highestVersion()) {
            return begin(handler, frame, correlationId, version, peer);
        }
        if (api == ApiKey.API_VERSIONS) {
            var refusal = CompletableFuture.completedFuture(apiVersions.unsupportedVersion());
            return new Exchange(api, (short) 0, correlationId, true, refusal);
        }
        throw new ApiException(
                ErrorCode.UNSUPPORTED_VERSION,
                "the client sent %s version %d, but this node serves %d to %d"
                        .formatted(api, version, handler.lowestVersion(), handler.highestVersion()));
    }

    private static <Q extends Request<R>, R extends Response> Exchange begin(
            ApiHandler<Q, R> handler, ByteBuf frame, int correlationId, short version, Peer peer) {
        ApiKey api = handler.apiKey();
        var in = new WireReader(frame);
        String clientId =
                RequestHeader.read(in, api.requestHeaderVersion(version)).clientId();
        var context = new RequestContext(version, clientId == null ? "" : clientId, peer);
        @SuppressWarnings("unchecked") // A handler's request type is that of its API.
        Q request = (Q) api.readRequest(in, version);
        return new Exchange(api, version, correlationId, handler.isAnswered(request), handler.handle(request, context));
    }
}
