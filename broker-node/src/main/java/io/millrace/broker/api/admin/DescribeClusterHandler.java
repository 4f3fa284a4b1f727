package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeClusterRequest;
import io.millrace.protocol.message.DescribeClusterResponse;
import io.millrace.protocol.message.DescribeClusterResponse.DescribeClusterBroker;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;

/**
 * DescribeCluster, versions 0 to 2.
 *
 * <p>Unlike Kafka: the controller's id is that of the real controller, not of a random node.
 */
final class DescribeClusterHandler implements ApiHandler<DescribeClusterRequest, DescribeClusterResponse> {
    private static final byte BROKER_ENDPOINTS = 1;
    private static final byte CONTROLLER_ENDPOINTS = 2;

    private final ClusterView view;
    private final AdminSettings settings;

    @Inject
    DescribeClusterHandler(ClusterView view, AdminSettings settings) {
        this.view = view;
        this.settings = settings;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DESCRIBE_CLUSTER;
    }

    @Override
    public CompletableFuture<DescribeClusterResponse> handle(DescribeClusterRequest request, RequestContext context) {
        var response = new DescribeClusterResponse();
        if (request.endpointType() != BROKER_ENDPOINTS) {
            ErrorCode error = request.endpointType() == CONTROLLER_ENDPOINTS
                    ? ErrorCode.MISMATCHED_ENDPOINT_TYPE
                    : ErrorCode.UNSUPPORTED_ENDPOINT_TYPE;
            return CompletableFuture.completedFuture(response.errorCode(error.code())
                    .errorMessage("Millrace has only broker endpoints. Connect with bootstrap.servers."));
        }
        if (request.includeClusterAuthorizedOperations()) {
            response.clusterAuthorizedOperations(AuthorizedOperations.ON_CLUSTER);
        }
        return CompletableFuture.completedFuture(response.clusterId(view.clusterId())
                .controllerId(view.controllerId())
                .brokers(view.nodes().stream()
                        .map(node -> new DescribeClusterBroker()
                                .brokerId(node.id())
                                .host(settings.hostOf(node, context))
                                .port(node.port()))
                        .toList()));
    }
}
