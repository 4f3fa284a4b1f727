package io.millrace.spi.extension;

import java.util.List;

/** An extension that users choose by name. */
public interface Named {
    /** The name as written in settings, such as {@code local}. Never changes; unique within its extension point. */
    String name();

    /** Other names that choose it, such as that of the class in Kafka which does the same. */
    default List<String> aliases() {
        return List.of();
    }
}
