package io.millrace.spi.extension;

/** An extension that users choose by name. */
public interface Named {
    /** The name as written in settings, such as {@code local}. Never changes; unique within its extension point. */
    String name();
}
