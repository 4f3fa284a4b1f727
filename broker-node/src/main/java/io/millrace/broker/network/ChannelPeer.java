package io.millrace.broker.network;

import io.millrace.broker.api.Peer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** What handlers see of a {@link Connection}. */
final class ChannelPeer implements Peer {
    private final String advertisedHost;
    private final String clientHost;
    private final Executor loop;
    private final Deadline deadline;
    private final Map<Class<?>, Object> states = new HashMap<>();

    ChannelPeer(String advertisedHost, String clientHost, Executor loop, Deadline deadline) {
        this.clientHost = clientHost;
        this.advertisedHost = advertisedHost;
        this.loop = loop;
        this.deadline = deadline;
    }

    @Override
    public String advertisedHost() {
        return advertisedHost;
    }

    @Override
    public String clientHost() {
        return clientHost;
    }

    @Override
    public Executor loop() {
        return loop;
    }

    @Override
    public void setDeadline(long delayMillis, Runnable task) {
        deadline.set(delayMillis, task);
    }

    @Override
    public <T> T state(Class<T> type, Supplier<T> initial) {
        return type.cast(states.computeIfAbsent(type, absent -> initial.get()));
    }
}
