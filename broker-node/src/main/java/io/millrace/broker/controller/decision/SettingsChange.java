package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.broker.cluster.ResourceTypes;
import io.millrace.broker.cluster.SettingRule;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.AlterConfigsResponse;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest;
import io.millrace.protocol.message.IncrementalAlterConfigsResponse;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides one AlterConfigs or IncrementalAlterConfigs request. A topic gets all of its changes or none. */
final class SettingsChange {
    private static final byte SET = 0;
    private static final byte DELETE = 1;
    private static final byte APPEND = 2;
    private static final byte SUBTRACT = 3;

    private record Edit(
            byte operation, String key, @Nullable String value) {}

    private final ClusterState state;
    private final Plan plan = new Plan();

    SettingsChange(ClusterState state) {
        this.state = state;
    }

    Decision<AlterConfigsResponse> replace(AlterConfigsRequest request) {
        var results = Plan.forEachItem(
                request.resources(),
                resource -> resource.resourceType() + ":" + resource.resourceName(),
                this::replaceOverrides,
                RefusedItems::replacement);
        return plan.answer(new AlterConfigsResponse().responses(results), request.validateOnly());
    }

    Decision<IncrementalAlterConfigsResponse> edit(IncrementalAlterConfigsRequest request) {
        var results = Plan.forEachItem(
                request.resources(),
                resource -> resource.resourceType() + ":" + resource.resourceName(),
                this::editOverrides,
                RefusedItems::edit);
        return plan.answer(new IncrementalAlterConfigsResponse().responses(results), request.validateOnly());
    }

    private AlterConfigsResponse.AlterConfigsResourceResponse replaceOverrides(
            AlterConfigsRequest.AlterConfigsResource resource) {
        Topic topic = topicFor(resource.resourceType(), resource.resourceName());
        List<Edit> edits = resource.configs().stream()
                .map(config -> new Edit(SET, config.name(), config.value()))
                .toList();
        change(topic, topic.settings().withOverrides(Map.of()), edits);
        return new AlterConfigsResponse.AlterConfigsResourceResponse()
                .resourceType(ResourceTypes.TOPIC)
                .resourceName(topic.name());
    }

    private IncrementalAlterConfigsResponse.AlterConfigsResourceResponse editOverrides(
            IncrementalAlterConfigsRequest.AlterConfigsResource resource) {
        Topic topic = topicFor(resource.resourceType(), resource.resourceName());
        List<Edit> edits = resource.configs().stream()
                .map(config -> new Edit(config.configOperation(), config.name(), config.value()))
                .toList();
        change(topic, topic.settings(), edits);
        return new IncrementalAlterConfigsResponse.AlterConfigsResourceResponse()
                .resourceType(ResourceTypes.TOPIC)
                .resourceName(topic.name());
    }

    private Topic topicFor(byte resourceType, String name) {
        if (resourceType == ResourceTypes.BROKER) {
            throw refusal(
                    ErrorCode.INVALID_REQUEST,
                    "A node's settings cannot be changed while it runs. Set them in its configuration file or with"
                            + " --set, and restart it. Defaults for topics go under topic.defaults.");
        }
        if (resourceType != ResourceTypes.TOPIC) {
            throw ResourceTypes.unsupported(resourceType);
        }
        TopicNames.check(name);
        Topic topic = state.topic(name);
        if (topic == null) {
            throw TopicNames.unknown(name);
        }
        InternalTopics.refuseClient(name, "change its settings");
        return topic;
    }

    private void change(Topic topic, TopicSettings base, List<Edit> edits) {
        Map<String, String> overrides = new TreeMap<>(base.overrides());
        Set<String> seen = new HashSet<>();
        for (Edit edit : edits) {
            if (!seen.add(edit.key())) {
                throw refusal(ErrorCode.INVALID_REQUEST, "%s is changed twice. Change it once.", quote(edit.key()));
            }
            overrides.compute(edit.key(), (key, old) -> newValue(edit, base));
        }
        TopicSettings changed = base.withOverrides(overrides).checked();
        if (!changed.equals(topic.settings())) {
            plan.atomically(KeyLayout.putTopic(
                    topic.id(), topic.name(), topic.partitions().size(), changed));
        }
    }

    private static @Nullable String newValue(Edit edit, TopicSettings base) {
        TopicSetting setting = TopicSetting.named(edit.key());
        if (edit.operation() == DELETE) {
            return null;
        }
        String value = edit.value();
        if (value == null) {
            throw refusal(ErrorCode.INVALID_REQUEST, "%s has no value. Give one, or delete it.", setting.key());
        }
        return switch (edit.operation()) {
            case SET -> value;
            case APPEND, SUBTRACT -> editList(setting, base.value(setting), edit.operation(), value);
            default ->
                throw refusal(
                        ErrorCode.INVALID_REQUEST,
                        "There is no operation %d. Set, delete, append or subtract.",
                        edit.operation());
        };
    }

    private static String editList(TopicSetting setting, String inForce, byte operation, String operand) {
        if (setting.type() != SettingRule.Type.LIST) {
            throw refusal(
                    ErrorCode.INVALID_CONFIG,
                    "%s is not a list, so nothing can be appended or subtracted. Set it instead.",
                    setting.key());
        }
        Set<String> items = new LinkedHashSet<>(SettingRule.items(inForce));
        if (operation == APPEND) {
            items.addAll(SettingRule.items(operand));
        } else {
            items.removeAll(SettingRule.items(operand));
        }
        return String.join(",", items);
    }
}
