package io.millrace.benchmarks.rig;

import java.util.HashMap;
import java.util.Map;

/** Where every producer and consumer departs from the stock settings, on both sides alike. */
final class ClientSettings {
    private ClientSettings() {}

    static Map<String, Object> of(String address) {
        return of(address, Map.of());
    }

    /** The stock socket buffers have fixed sizes that stall on loopback; -1 lets the OS choose. */
    static Map<String, Object> of(String address, Map<String, ?> overrides) {
        Map<String, Object> settings = new HashMap<>(
                Map.of("bootstrap.servers", address, "send.buffer.bytes", -1, "receive.buffer.bytes", -1));
        settings.putAll(overrides);
        return settings;
    }
}
