package io.millrace.benchmarks.rig;

import java.util.Map;

/** Where every producer and consumer departs from the stock settings, on both sides alike. */
final class ClientSettings {
    private ClientSettings() {}

    /** The stock socket buffers have fixed sizes that stall on loopback; -1 lets the OS choose. */
    static Map<String, Object> of(String address) {
        return Map.of("bootstrap.servers", address, "send.buffer.bytes", -1, "receive.buffer.bytes", -1);
    }
}
