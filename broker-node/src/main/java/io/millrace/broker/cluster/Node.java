package io.millrace.broker.cluster;

/**
 * A registered node and the address that it advertises.
 *
 * @param epoch rises each time the node starts
 */
public record Node(int id, long epoch, String host, int port) {}
