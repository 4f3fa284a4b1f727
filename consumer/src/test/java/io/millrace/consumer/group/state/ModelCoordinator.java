package io.millrace.consumer.group.state;

import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.Set;
import java.util.function.Consumer;

/** The least of a group coordinator that keeps its protocol's rules. */
interface ModelCoordinator {
    /** May answer later. */
    void handle(Request<?> request, Consumer<Response> reply);

    Set<String> memberIds();

    /** As when a session times out. */
    void evict(String memberId);
}
