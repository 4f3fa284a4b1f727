package io.millrace.broker.api.admin;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.broker.cluster.SettingRule;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings.Layer;
import io.millrace.broker.cluster.TopicSettings.Source;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeConfigsRequest;
import io.millrace.protocol.message.DescribeConfigsRequest.DescribeConfigsResource;
import io.millrace.protocol.message.DescribeConfigsResponse;
import io.millrace.protocol.message.DescribeConfigsResponse.DescribeConfigsResourceResult;
import io.millrace.protocol.message.DescribeConfigsResponse.DescribeConfigsResult;
import io.millrace.protocol.message.DescribeConfigsResponse.DescribeConfigsSynonym;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * DescribeConfigs, versions 1 to 4.
 *
 * <p>Unlike Kafka: a node shows Millrace's own settings, all read-only strings, and a topic setting's synonym on the node
 * is {@code topic.defaults.<name>}.
 */
final class DescribeConfigsHandler implements ApiHandler<DescribeConfigsRequest, DescribeConfigsResponse> {
    private static final String NODE_DEFAULTS_PREFIX = "topic.defaults.";

    private final ClusterView view;
    private final AdminSettings settings;

    @Inject
    DescribeConfigsHandler(ClusterView view, AdminSettings settings) {
        this.view = view;
        this.settings = settings;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DESCRIBE_CONFIGS;
    }

    @Override
    public CompletableFuture<DescribeConfigsResponse> handle(DescribeConfigsRequest request, RequestContext context) {
        List<DescribeConfigsResource> resources = Repeats.dropFrom(
                request.resources(),
                resource -> resource.resourceType() + ":" + resource.resourceName() + resource.configurationKeys());
        return CompletableFuture.completedFuture(new DescribeConfigsResponse()
                .results(resources.stream()
                        .map(resource -> describe(resource, request))
                        .toList()));
    }

    private DescribeConfigsResult describe(DescribeConfigsResource resource, DescribeConfigsRequest request) {
        var result = new DescribeConfigsResult()
                .resourceType(resource.resourceType())
                .resourceName(resource.resourceName());
        try {
            Stream<DescribeConfigsResourceResult> all = switch (resource.resourceType()) {
                case ResourceTypes.TOPIC -> topicSettings(resource.resourceName());
                case ResourceTypes.BROKER -> nodeSettings(resource.resourceName());
                default -> throw ResourceTypes.unsupported(resource.resourceType());
            };
            return result.configs(all.filter(wantedBy(resource))
                    .map(entry -> trimmed(entry, request))
                    .toList());
        } catch (ApiException refusal) {
            return result.errorCode(refusal.error().code()).errorMessage(refusal.getMessage());
        }
    }

    private Stream<DescribeConfigsResourceResult> topicSettings(String name) {
        TopicNames.check(name);
        Topic topic = view.topic(name);
        if (topic == null) {
            throw TopicNames.unknown(name);
        }
        return Arrays.stream(TopicSetting.values())
                .map(setting -> entry(
                                setting.key(),
                                NODE_DEFAULTS_PREFIX,
                                topic.settings().layers(setting))
                        .configType(setting.type().code())
                        .documentation(setting.meaning()));
    }

    private Stream<DescribeConfigsResourceResult> nodeSettings(String name) {
        // The empty name asks for what was set on all nodes at run time, and nothing can be.
        if (name.isEmpty()) {
            return Stream.empty();
        }
        if (!name.equals(Integer.toString(settings.nodeId()))) {
            throw refusal(
                    ErrorCode.INVALID_REQUEST,
                    "This is node %d, not %s. Ask each node for its own settings.",
                    settings.nodeId(),
                    quote(name));
        }
        return new TreeMap<>(settings.nodeSettings())
                .entrySet().stream()
                        .map(setting -> entry(setting.getKey(), "", List.of(new Layer(Source.NODE, setting.getValue())))
                                .configType(SettingRule.Type.STRING.code())
                                .readOnly(true));
    }

    private static DescribeConfigsResourceResult entry(String key, String prefixOnNode, List<Layer> layers) {
        return new DescribeConfigsResourceResult()
                .name(key)
                .value(layers.get(0).value())
                .configSource(layers.get(0).source().code())
                .synonyms(layers.stream()
                        .map(layer -> new DescribeConfigsSynonym()
                                .name(layer.source() == Source.TOPIC ? key : prefixOnNode + key)
                                .value(layer.value())
                                .source(layer.source().code()))
                        .toList());
    }

    private static Predicate<DescribeConfigsResourceResult> wantedBy(DescribeConfigsResource resource) {
        List<String> listed = resource.configurationKeys();
        Set<String> keys = listed == null ? Set.of() : new HashSet<>(listed);
        return entry -> keys.isEmpty() || keys.contains(entry.name());
    }

    private static DescribeConfigsResourceResult trimmed(
            DescribeConfigsResourceResult entry, DescribeConfigsRequest request) {
        return entry.synonyms(request.includeSynonyms() ? entry.synonyms() : List.of())
                .documentation(request.includeDocumentation() ? entry.documentation() : null);
    }
}
