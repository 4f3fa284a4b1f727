package io.millrace.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Addresses on this machine. */
final class Loopback {
    private Loopback() {}

    static String address(int port) {
        return InetAddress.getLoopbackAddress().getHostAddress() + ":" + port;
    }

    static InetSocketAddress socketAddress(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(socketAddress(0));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException("No loopback port is free", e);
        }
    }

    /** For a second listener, while the port of the first is chosen but not yet bound. */
    static int freePortOtherThan(int chosen) {
        int port = freePort();
        return port == chosen ? freePortOtherThan(chosen) : port;
    }
}
