package io.millrace.broker;

import io.millrace.core.lifecycle.Service;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Makes a service of something that is opened by its constructor and stopped by closing it. */
final class Resource<T extends AutoCloseable> implements Service {
    private final Callable<T> opener;
    private volatile @Nullable T opened;

    Resource(Callable<T> opener) {
        this.opener = opener;
    }

    T get() {
        return Objects.requireNonNull(opened, "not started yet");
    }

    @Override
    public void start() throws Exception {
        opened = opener.call();
    }

    @Override
    public void stop() throws Exception {
        get().close();
    }
}
