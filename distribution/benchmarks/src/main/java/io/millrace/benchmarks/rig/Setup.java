package io.millrace.benchmarks.rig;

import java.util.Map;

/** A broker, how it makes records durable, and whose clients drive it. The sides alternate in this list, and so in every pair. */
public enum Setup {
    MILLRACE("millrace", "Millrace", Server.MILLRACE, Map.of()),
    KAFKA("kafka", "Kafka", Server.KAFKA, Map.of()),
    MILLRACE_OS("millrace-os", "Millrace, `log.sync=os`", Server.MILLRACE_OS, Map.of()),
    KAFKA_FLUSH("kafka-flush", "Kafka, flush per message", Server.KAFKA, Map.of("flush.messages", "1")),
    MILLRACE_CLIENTS("millrace-clients", "Millrace, own clients", Server.MILLRACE, Map.of());

    /** A broker process. Set-ups that differ only in topic settings share one, and its warm-up. */
    enum Server {
        MILLRACE,
        MILLRACE_OS,
        KAFKA
    }

    private final String optionName;
    private final String title;
    private final Server server;

    @SuppressWarnings("ImmutableEnumChecker") // Made by Map.of.
    private final Map<String, String> topicSettings;

    Setup(String optionName, String title, Server server, Map<String, String> topicSettings) {
        this.optionName = optionName;
        this.title = title;
        this.server = server;
        this.topicSettings = topicSettings;
    }

    public String title() {
        return title;
    }

    public boolean sharesBrokerWith(Setup other) {
        return server == other.server;
    }

    Server server() {
        return server;
    }

    Map<String, String> topicSettings() {
        return topicSettings;
    }

    /** The name on the command line. */
    @Override
    public String toString() {
        return optionName;
    }
}
