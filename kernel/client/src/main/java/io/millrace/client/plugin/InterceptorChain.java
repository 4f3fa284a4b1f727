package io.millrace.client.plugin;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs interceptors in order, and keeps one that fails from harming the record or the others. Thread-safe. */
public final class InterceptorChain<I> {
    private static final Logger LOG = LoggerFactory.getLogger(InterceptorChain.class);

    private final List<I> interceptors;
    private final AtomicLong failures = new AtomicLong();

    public InterceptorChain(List<I> interceptors) {
        this.interceptors = List.copyOf(interceptors);
    }

    public boolean isEmpty() {
        return interceptors.isEmpty();
    }

    /** Hands a record from each interceptor to the next. */
    public <R> R transform(R record, BiFunction<I, R, R> step) {
        R current = record;
        for (int i = 0; i < interceptors.size(); i++) {
            try {
                current = requireNonNull(step.apply(interceptors.get(i), current), "It returned null, not a record.");
            } catch (RuntimeException | LinkageError | AssertionError e) {
                report(interceptors.get(i), e);
            }
        }
        return current;
    }

    public void tell(Consumer<I> event) {
        for (int i = 0; i < interceptors.size(); i++) {
            try {
                event.accept(interceptors.get(i));
            } catch (RuntimeException | LinkageError | AssertionError e) {
                report(interceptors.get(i), e);
            }
        }
    }

    /** Ever more rarely, or an interceptor that always fails would log as much as the client sends. */
    private void report(I interceptor, Throwable failure) {
        long count = failures.incrementAndGet();
        if (Long.bitCount(count) == 1) {
            LOG.warn(
                    "The interceptor {} failed and was skipped (failure {} of this client's interceptors)",
                    interceptor.getClass().getName(),
                    count,
                    failure);
        }
    }
}
