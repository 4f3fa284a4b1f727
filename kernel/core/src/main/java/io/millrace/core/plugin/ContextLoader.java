package io.millrace.core.plugin;

import org.jspecify.annotations.Nullable;

/** Replaces the calling thread's context class loader until closed. */
final class ContextLoader implements AutoCloseable {
    private final @Nullable ClassLoader previous = Thread.currentThread().getContextClassLoader();

    ContextLoader(ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
    }

    @Override
    public void close() {
        Thread.currentThread().setContextClassLoader(previous);
    }
}
