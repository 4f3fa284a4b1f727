package io.millrace.broker.cluster;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Written only on the metadata worker, and read anywhere without a lock. */
final class PublishedView implements ClusterView {
    private final Map<UUID, Topic> byId = new ConcurrentHashMap<>();
    private final Map<String, Topic> byName = new ConcurrentHashMap<>();
    private final NavigableMap<String, Topic> inNameOrder = new ConcurrentSkipListMap<>();
    private volatile List<Node> nodes = List.of();
    private volatile String clusterId = "";
    private volatile int controllerId = NO_CONTROLLER;

    void setCluster(String clusterId, int controllerId, Collection<Node> nodes) {
        this.clusterId = clusterId;
        this.nodes = List.copyOf(nodes);
        this.controllerId = controllerId;
    }

    /** By id first, and removed by id last, so that an id learned from a name can always be looked up. */
    void put(Topic topic) {
        byId.put(topic.id(), topic);
        byName.put(topic.name(), topic);
        inNameOrder.put(topic.name(), topic);
    }

    void remove(Topic topic) {
        inNameOrder.remove(topic.name());
        byName.remove(topic.name());
        byId.remove(topic.id());
    }

    @Override
    public @Nullable Topic topic(String name) {
        return byName.get(name);
    }

    @Override
    public @Nullable Topic topic(UUID id) {
        return byId.get(id);
    }

    @Override
    public Collection<Topic> topicsFrom(String firstName) {
        return Collections.unmodifiableCollection(inNameOrder.tailMap(firstName).values());
    }

    @Override
    public List<Node> nodes() {
        return nodes;
    }

    @Override
    public String clusterId() {
        return clusterId;
    }

    @Override
    public int controllerId() {
        return controllerId;
    }
}
