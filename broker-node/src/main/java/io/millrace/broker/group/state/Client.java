package io.millrace.broker.group.state;

/** Who sent a request, as shown when a group is described. */
public record Client(String id, String host) {}
