package io.millrace.acceptance.groups;

import java.util.Map;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;

/** The ways in which a stock consumer can take part in a group. */
enum Style {
    EAGER,
    COOPERATIVE,
    CONSUMER;

    Map<String, Object> settings() {
        return switch (this) {
            case EAGER -> classic(RangeAssignor.class);
            case COOPERATIVE -> classic(CooperativeStickyAssignor.class);
            case CONSUMER -> Map.of("group.protocol", "consumer");
        };
    }

    private static Map<String, Object> classic(Class<?> assignor) {
        return Map.of("partition.assignment.strategy", assignor.getName(), "heartbeat.interval.ms", 100);
    }
}
