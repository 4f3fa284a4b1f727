package io.millrace.broker.api.admin;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ListConfigResourcesRequest;
import io.millrace.protocol.message.ListConfigResourcesResponse;
import io.millrace.protocol.message.ListConfigResourcesResponse.ConfigResource;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * ListConfigResources, versions 0 and 1. Version 0 asks only for client metrics.
 *
 * <p>Unlike Kafka: only topics and nodes have settings, so the lists of the other types are empty.
 */
final class ListConfigResourcesHandler implements ApiHandler<ListConfigResourcesRequest, ListConfigResourcesResponse> {
    private static final List<Byte> KNOWN_TYPES = List.of(
            ResourceTypes.TOPIC,
            ResourceTypes.BROKER,
            ResourceTypes.BROKER_LOGGER,
            ResourceTypes.CLIENT_METRICS,
            ResourceTypes.GROUP);

    private final ClusterView view;

    @Inject
    ListConfigResourcesHandler(ClusterView view) {
        this.view = view;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.LIST_CONFIG_RESOURCES;
    }

    @Override
    public CompletableFuture<ListConfigResourcesResponse> handle(
            ListConfigResourcesRequest request, RequestContext context) {
        List<Byte> types =
                request.resourceTypes().isEmpty() && context.version() > 0 ? KNOWN_TYPES : request.resourceTypes();
        if (!KNOWN_TYPES.containsAll(types)) {
            return CompletableFuture.completedFuture(
                    new ListConfigResourcesResponse().errorCode(ErrorCode.UNSUPPORTED_VERSION.code()));
        }
        List<ConfigResource> resources = new ArrayList<>();
        if (types.contains(ResourceTypes.BROKER)) {
            view.nodes().forEach(node -> resources.add(resource(ResourceTypes.BROKER, Integer.toString(node.id()))));
        }
        if (types.contains(ResourceTypes.TOPIC)) {
            view.topics().forEach(topic -> resources.add(resource(ResourceTypes.TOPIC, topic.name())));
        }
        return CompletableFuture.completedFuture(new ListConfigResourcesResponse().configResources(resources));
    }

    private static ConfigResource resource(byte type, String name) {
        return new ConfigResource().resourceType(type).resourceName(name);
    }
}
