package io.millrace.broker.api.admin;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.Node;
import java.util.Map;

/**
 * What the admin handlers know of the node that they run on.
 *
 * @param autoCreateTopics whether a Metadata request may create the topics that it names
 * @param nodeSettings shown to any client that describes this node, so without secrets
 */
public record AdminSettings(int nodeId, boolean autoCreateTopics, Map<String, String> nodeSettings) {
    public AdminSettings {
        nodeSettings = Map.copyOf(nodeSettings);
    }

    /** This node's host can depend on how the client reached it. Other nodes are known by what they registered. */
    public String hostOf(Node node, RequestContext context) {
        return node.id() == nodeId ? context.advertisedHost() : node.host();
    }
}
