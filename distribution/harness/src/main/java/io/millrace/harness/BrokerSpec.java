package io.millrace.harness;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How to run a broker; begin with {@link Product#in}. Immutable. Settings have the product's own names. */
public record BrokerSpec(
        Product product, Path dataDir, int port, Map<String, String> settings, List<String> jvmOptions) {
    public BrokerSpec {
        dataDir = dataDir.toAbsolutePath();
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        jvmOptions = List.copyOf(jvmOptions);
    }

    BrokerSpec(Product product, Path dataDir) {
        this(product, dataDir, Loopback.freePort(), Map.of(), List.of());
    }

    public BrokerSpec withPort(int newPort) {
        return new BrokerSpec(product, dataDir, newPort, settings, jvmOptions);
    }

    public BrokerSpec withSetting(String key, String value) {
        return withSettings(Map.of(key, value));
    }

    /** Adds to the settings given so far. */
    public BrokerSpec withSettings(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(more);
        return new BrokerSpec(product, dataDir, port, all, jvmOptions);
    }

    /** These follow the product's own options. None may contain a space. */
    public BrokerSpec withJvmOptions(List<String> options) {
        return new BrokerSpec(product, dataDir, port, settings, options);
    }

    /**
     * Starts the broker and waits until it answers.
     *
     * @throws IllegalStateException with the broker's output, if it exits or stays silent instead
     */
    public Broker start() {
        Broker broker = launch();
        broker.awaitFirstAnswer();
        return broker;
    }

    /** Starts the broker and returns at once: for a start that should fail, or one to be cut short. */
    public Broker launch() {
        return new Broker(this);
    }
}
