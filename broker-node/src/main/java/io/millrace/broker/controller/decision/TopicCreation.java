package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.broker.cluster.InternalTopics;
import io.millrace.broker.cluster.KeyLayout;
import io.millrace.broker.cluster.RefusedItems;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicNames;
import io.millrace.broker.cluster.TopicSetting;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.protocol.Defaults;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.CreateInternalTopicRequest;
import io.millrace.protocol.message.CreateInternalTopicResponse;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableReplicaAssignment;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopicConfig;
import io.millrace.protocol.message.CreateTopicsResponse;
import io.millrace.protocol.message.CreateTopicsResponse.CreatableTopicConfigs;
import io.millrace.protocol.message.CreateTopicsResponse.CreatableTopicResult;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Decides one CreateTopics request. */
final class TopicCreation {
    private static final int USE_DEFAULT = -1;

    private final ClusterState state;
    private final TopicPolicy policy;
    private final RandomGenerator random;
    private final Placement placement;
    private final Plan plan = new Plan();
    private final Map<String, String> newNamesByCollisionKey = new HashMap<>();
    private final Map<String, List<CreatableTopicConfigs>> descriptionsByOverrides = new HashMap<>();

    TopicCreation(ClusterState state, TopicPolicy policy, RandomGenerator random) {
        this.state = state;
        this.policy = policy;
        this.random = random;
        this.placement = new Placement(state, policy.maxPartitions(), random);
    }

    Decision<CreateTopicsResponse> decide(CreateTopicsRequest request) {
        List<CreatableTopicResult> results =
                Plan.forEachItem(request.topics(), CreatableTopic::name, this::create, RefusedItems::creation);
        if (request.validateOnly()) {
            results.forEach(result -> result.topicId(Defaults.ZERO_UUID));
        }
        return plan.answer(new CreateTopicsResponse().topics(results), request.validateOnly());
    }

    /** The limit on partitions does not hold it back, since a full cluster still needs its coordinators. */
    Decision<CreateInternalTopicResponse> decide(CreateInternalTopicRequest request) {
        if (!TopicNames.isInternal(request.name())) {
            throw refusal(ErrorCode.INVALID_REQUEST, "%s is not the name of an internal topic.", quote(request.name()));
        }
        if (state.topic(request.name()) == null) {
            add(
                    request.name(),
                    InternalTopics.settings(),
                    new Placement(state, Integer.MAX_VALUE, random)
                            .spread(InternalTopics.PARTITIONS, policy.defaultReplicationFactor()));
        }
        return plan.answer(new CreateInternalTopicResponse());
    }

    private UUID add(String name, TopicSettings settings, List<List<Integer>> replicas) {
        UUID id = unusedId();
        plan.addPartitions(id, 0, replicas);
        plan.atomically(KeyLayout.putTopic(id, name, replicas.size(), settings));
        return id;
    }

    private CreatableTopicResult create(CreatableTopic topic) {
        checkName(topic.name());
        TopicSettings settings = settingsOf(topic);
        List<List<Integer>> replicas = topic.assignments().isEmpty() ? spread(topic) : assignedReplicas(topic);
        UUID id = add(topic.name(), settings, replicas);
        newNamesByCollisionKey.put(TopicNames.collisionKey(topic.name()), topic.name());
        return new CreatableTopicResult()
                .name(topic.name())
                .topicId(id)
                .numPartitions(replicas.size())
                .replicationFactor((short) replicas.get(0).size())
                .configs(descriptionsByOverrides.computeIfAbsent(
                        settings.overrides().toString(), first -> describe(settings)));
    }

    private void checkName(String name) {
        TopicNames.check(name);
        if (TopicNames.isReserved(name)) {
            throw refusal(
                    ErrorCode.INVALID_REQUEST,
                    "The name '%s' is reserved for an internal topic. Choose another.",
                    name);
        }
        Topic existing = state.topicCollidingWith(name);
        String rival = existing != null ? existing.name() : newNamesByCollisionKey.get(TopicNames.collisionKey(name));
        if (name.equals(rival)) {
            throw refusal(ErrorCode.TOPIC_ALREADY_EXISTS, "Topic '%s' already exists.", name);
        }
        if (rival != null) {
            throw refusal(
                    ErrorCode.INVALID_TOPIC_EXCEPTION,
                    "Topic '%s' collides with '%s', since metrics write '.' as '_'. Choose another name.",
                    name,
                    rival);
        }
    }

    private TopicSettings settingsOf(CreatableTopic topic) {
        Map<String, String> overrides = new LinkedHashMap<>();
        for (CreatableTopicConfig config : topic.configs()) {
            String value = config.value();
            if (value == null) {
                throw refusal(
                        ErrorCode.INVALID_CONFIG, "%s has no value. Give one, or leave it out.", quote(config.name()));
            }
            overrides.put(config.name(), value);
        }
        return policy.defaultSettings().withOverrides(overrides).checked();
    }

    private List<List<Integer>> spread(CreatableTopic topic) {
        int partitions = topic.numPartitions() == USE_DEFAULT ? policy.defaultPartitions() : topic.numPartitions();
        int replicationFactor = topic.replicationFactor() == USE_DEFAULT
                ? policy.defaultReplicationFactor()
                : topic.replicationFactor();
        if (replicationFactor < 1) {
            throw refusal(
                    ErrorCode.INVALID_REPLICATION_FACTOR,
                    "The replication factor cannot be %d. Use 1 or more, or -1 for the default.",
                    replicationFactor);
        }
        if (partitions < 1) {
            throw refusal(
                    ErrorCode.INVALID_PARTITIONS,
                    "A topic cannot have %d partitions. Use 1 or more, or -1 for the default.",
                    partitions);
        }
        return placement.spread(partitions, replicationFactor);
    }

    private List<List<Integer>> assignedReplicas(CreatableTopic topic) {
        if (topic.numPartitions() != USE_DEFAULT || topic.replicationFactor() != USE_DEFAULT) {
            throw refusal(
                    ErrorCode.INVALID_REQUEST,
                    "An assignment already says how many partitions and replicas there are. Set both counts to -1.");
        }
        List<CreatableReplicaAssignment> sorted = topic.assignments().stream()
                .sorted(Comparator.comparingInt(CreatableReplicaAssignment::partitionIndex))
                .toList();
        for (int index = 0; index < sorted.size(); index++) {
            if (sorted.get(index).partitionIndex() != index) {
                throw refusal(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "The assignment must name each partition from 0 to %d once.",
                        sorted.size() - 1);
            }
        }
        List<List<Integer>> replicas =
                sorted.stream().map(CreatableReplicaAssignment::brokerIds).toList();
        return placement.accept(replicas, replicas.get(0).size());
    }

    private UUID unusedId() {
        UUID id = RandomIds.next(random);
        while (state.mentions(id)) {
            id = RandomIds.next(random);
        }
        return id;
    }

    private static List<CreatableTopicConfigs> describe(TopicSettings settings) {
        return Arrays.stream(TopicSetting.values())
                .map(setting -> {
                    TopicSettings.Layer inForce = settings.layers(setting).get(0);
                    return new CreatableTopicConfigs()
                            .name(setting.key())
                            .value(inForce.value())
                            .configSource(inForce.source().code());
                })
                .toList();
    }
}
