package io.millrace.broker.partition;

import java.util.UUID;

/** A topic as a request names it: by name in older versions, by id in newer ones. The other part is blank. */
public record TopicRef(String name, UUID id, boolean isById) {
    private static final UUID NO_ID = new UUID(0, 0);

    public static TopicRef named(String name) {
        return new TopicRef(name, NO_ID, false);
    }
}
