package io.millrace.broker.api;

import io.millrace.broker.cluster.ClusterView;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ApiVersionsRequest;
import io.millrace.protocol.message.ApiVersionsResponse;
import io.millrace.protocol.message.ApiVersionsResponse.ApiVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** ApiVersions 0 to 5. It lists no features, and takes any name for the client's software. */
final class ApiVersionsHandler implements ApiHandler<ApiVersionsRequest, ApiVersionsResponse> {
    private final Collection<ApiHandler<?, ?>> served;
    private final ClusterView cluster;
    private final int nodeId;

    ApiVersionsHandler(Collection<ApiHandler<?, ?>> served, ClusterView cluster, int nodeId) {
        this.served = served;
        this.cluster = cluster;
        this.nodeId = nodeId;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.API_VERSIONS;
    }

    @Override
    public CompletableFuture<ApiVersionsResponse> handle(ApiVersionsRequest request, RequestContext context) {
        ErrorCode error = checkDestination(request);
        List<ApiVersion> versions = new ArrayList<>();
        for (ApiHandler<?, ?> handler : served) {
            if (error == ErrorCode.NONE && !handler.apiKey().isPrivate()) {
                versions.add(versionsOf(handler));
            }
        }
        return CompletableFuture.completedFuture(
                new ApiVersionsResponse().errorCode(error.code()).apiKeys(versions));
    }

    /** A client may say which node it means to reach, in case the address now belongs to another (KIP-1242). */
    private ErrorCode checkDestination(ApiVersionsRequest request) {
        String clusterId = request.clusterId();
        if ((clusterId == null) != (request.nodeId() == -1)) {
            return ErrorCode.INVALID_REQUEST;
        }
        return clusterId == null || (clusterId.equals(cluster.clusterId()) && request.nodeId() == nodeId)
                ? ErrorCode.NONE
                : ErrorCode.REBOOTSTRAP_REQUIRED;
    }

    /** For a client newer than this node, to be sent in version 0. */
    ApiVersionsResponse unsupportedVersion() {
        return new ApiVersionsResponse()
                .errorCode(ErrorCode.UNSUPPORTED_VERSION.code())
                .apiKeys(List.of(versionsOf(this)));
    }

    private static ApiVersion versionsOf(ApiHandler<?, ?> handler) {
        return new ApiVersion()
                .apiKey(handler.apiKey().id())
                .minVersion(handler.lowestVersion())
                .maxVersion(handler.highestVersion());
    }
}
