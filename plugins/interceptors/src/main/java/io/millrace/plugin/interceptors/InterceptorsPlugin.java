package io.millrace.plugin.interceptors;

import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Offers the interceptors {@code audit} and {@code trace-context} to both clients. */
public final class InterceptorsPlugin implements Plugin {
    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<Factory<ProducerInterceptor<?, ?>>> producerInterceptors() {
        return List.of(audit(AuditInterceptor::new), traceContext(TraceContextInterceptor::new));
    }

    @Override
    public List<Factory<ConsumerInterceptor<?, ?>>> consumerInterceptors() {
        return List.of(audit(AuditInterceptor::new), traceContext(TraceContextInterceptor::new));
    }

    private static <T> Factory<T> audit(Function<Boolean, T> maker) {
        return withSwitch("audit", "payloads", maker);
    }

    private static <T> Factory<T> traceContext(Function<Boolean, T> maker) {
        return withSwitch("trace-context", "sampled", maker);
    }

    private static <T> Factory<T> withSwitch(String name, String key, Function<Boolean, T> maker) {
        return Factory.of(name, Map.of(key, "false"), settings -> {
            boolean isOn = settings.bool(key);
            return () -> maker.apply(isOn);
        });
    }
}
