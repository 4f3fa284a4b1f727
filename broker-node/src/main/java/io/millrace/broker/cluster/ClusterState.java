package io.millrace.broker.cluster;

import io.millrace.broker.stored.ClusterValue;
import io.millrace.broker.stored.NodeValue;
import io.millrace.broker.stored.ProducerIdsValue;
import io.millrace.broker.stored.TombstoneValue;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.spi.metadata.Entry;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.Write;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that the store held at one revision, decoded and indexed: what the controller decides from. Applying a commit
 * takes time for the topics that it touches, and none for the others. Owned by the metadata worker.
 */
public final class ClusterState {
    /** The topic ids whose topic or partitions some writes touched, and those that they gave a tombstone. */
    record Touched(Set<UUID> topics, Set<UUID> deleted) {
        Touched() {
            this(new LinkedHashSet<>(), new LinkedHashSet<>());
        }
    }

    private final TopicSettings defaults;
    private final SortedMap<Integer, Node> nodes = new TreeMap<>();
    private final Map<UUID, TopicKeys> topicKeys = new HashMap<>();
    private final Map<UUID, TopicKeys> withLeftovers = new LinkedHashMap<>();
    private final Map<UUID, Topic> topics = new LinkedHashMap<>();
    private final Map<String, Topic> byCollisionKey = new HashMap<>();
    private final Map<UUID, List<Integer>> tombstones = new LinkedHashMap<>();
    private long revision;
    private String clusterId = "";
    private int controllerId = ClusterView.NO_CONTROLLER;
    private long controllerRevision;
    private long nextProducerId;
    private int partitionCount;

    /** @param defaults the settings of a topic without overrides */
    public ClusterState(Snapshot snapshot, TopicSettings defaults) {
        this.defaults = defaults;
        var touched = new Touched();
        for (Entry entry : snapshot.entries()) {
            set(entry.key(), entry.value(), entry.revision(), touched);
        }
        rebuild(touched.topics());
        revision = snapshot.revision();
    }

    public long revision() {
        return revision;
    }

    /** Empty until the first controller has made one. */
    public String clusterId() {
        return clusterId;
    }

    /** The revision at which the present controller was elected. */
    public long controllerRevision() {
        return controllerRevision;
    }

    public long nextProducerId() {
        return nextProducerId;
    }

    /** Sorted by id. */
    public List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    public @Nullable Node node(int id) {
        return nodes.get(id);
    }

    public List<Topic> topics() {
        return List.copyOf(topics.values());
    }

    public @Nullable Topic topic(UUID id) {
        return topics.get(id);
    }

    public @Nullable Topic topic(String name) {
        Topic topic = topicCollidingWith(name);
        return topic != null && topic.name().equals(name) ? topic : null;
    }

    /** The topic that has this name, if '.' and '_' count as the same. */
    public @Nullable Topic topicCollidingWith(String name) {
        return byCollisionKey.get(TopicNames.collisionKey(name));
    }

    /** Whether any key mentions this topic id. */
    public boolean mentions(UUID topicId) {
        return topicKeys.containsKey(topicId) || tombstones.containsKey(topicId);
    }

    /** Over all topics. */
    public int partitionCount() {
        return partitionCount;
    }

    /** The nodes that have yet to confirm a topic's deletion; empty if it has no tombstone. */
    public List<Integer> nodesAwaitedBy(UUID deletedTopicId) {
        return tombstones.getOrDefault(deletedTopicId, List.of());
    }

    /** Partition keys that belong to no topic. They are garbage, unless a change of several steps is under way. */
    public List<String> leftoverKeys() {
        return withLeftovers.values().stream()
                .flatMap(keys -> keys.leftovers().stream())
                .toList();
    }

    int controllerId() {
        return controllerId;
    }

    Touched everything() {
        return new Touched(new LinkedHashSet<>(topics.keySet()), new LinkedHashSet<>(tombstones.keySet()));
    }

    Touched apply(long commitRevision, List<Write> writes) {
        var touched = new Touched();
        for (Write write : writes) {
            set(write.key(), write.value(), commitRevision, touched);
        }
        rebuild(touched.topics());
        revision = commitRevision;
        return touched;
    }

    private void set(String key, @Nullable ByteBuffer value, long keyRevision, Touched touched) {
        try {
            String[] parts = key.split("/", -1);
            switch (parts[0]) {
                case KeyLayout.CLUSTER ->
                    clusterId = value == null
                            ? ""
                            : KeyLayout.read(value, ClusterValue::read).clusterId();
                case KeyLayout.CONTROLLER -> setController(value, keyRevision);
                case KeyLayout.PRODUCER_IDS ->
                    nextProducerId = value == null
                            ? 0
                            : KeyLayout.read(value, ProducerIdsValue::read).nextId();
                case KeyLayout.NODES -> setNode(Integer.parseInt(parts[1]), value);
                case KeyLayout.TOPICS -> touch(parts[1], touched).setTopic(value, defaults);
                case KeyLayout.PARTITIONS -> touch(parts[1], touched).setPartition(Integer.parseInt(parts[2]), value);
                case KeyLayout.TOMBSTONES -> setTombstone(UUID.fromString(parts[1]), value, touched);
                default -> {
                    // Left to whichever part, or later release, wrote it.
                }
            }
        } catch (MalformedMessageException | ApiException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new MetadataException("Cannot read '%s' in the metadata store: %s".formatted(key, e.getMessage()), e);
        }
    }

    private void setController(@Nullable ByteBuffer value, long keyRevision) {
        controllerId = value == null
                ? ClusterView.NO_CONTROLLER
                : KeyLayout.readController(value).nodeId();
        controllerRevision = keyRevision;
    }

    private void setNode(int id, @Nullable ByteBuffer value) {
        if (value == null) {
            nodes.remove(id);
        } else {
            NodeValue node = KeyLayout.read(value, NodeValue::read);
            nodes.put(id, new Node(id, node.epoch(), node.host(), node.port()));
        }
    }

    private void setTombstone(UUID topicId, @Nullable ByteBuffer value, Touched touched) {
        if (value == null) {
            tombstones.remove(topicId);
            return;
        }
        List<Integer> awaited = KeyLayout.read(value, TombstoneValue::read).awaitedNodes();
        if (tombstones.put(topicId, List.copyOf(awaited)) == null) {
            touched.deleted().add(topicId);
        }
    }

    private TopicKeys touch(String topicId, Touched touched) {
        UUID id = UUID.fromString(topicId);
        touched.topics().add(id);
        return topicKeys.computeIfAbsent(id, TopicKeys::new);
    }

    private void rebuild(Collection<UUID> ids) {
        // All old versions go first: one commit may hand a name from one id to another.
        for (UUID id : ids) {
            Topic old = topics.remove(id);
            if (old != null) {
                byCollisionKey.remove(TopicNames.collisionKey(old.name()));
                partitionCount -= old.partitions().size();
            }
        }
        for (UUID id : ids) {
            TopicKeys keys = topicKeys.computeIfAbsent(id, TopicKeys::new);
            Topic topic = keys.toTopic();
            if (topic != null) {
                topics.put(id, topic);
                byCollisionKey.put(TopicNames.collisionKey(topic.name()), topic);
                partitionCount += topic.partitions().size();
            }
            withLeftovers.compute(id, (sameId, old) -> keys.hasLeftovers() ? keys : null);
            if (keys.isEmpty()) {
                topicKeys.remove(id);
            }
        }
    }
}
