package io.millrace.plugin.interceptors;

import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.testkit.ConsumerInterceptorContract;
import io.millrace.testkit.MapSettings;
import io.millrace.testkit.ProducerInterceptorContract;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class ContractsTest {
    @SuppressWarnings("unchecked")
    static ProducerInterceptor<Object, Object> forProducer(String name, Map<String, String> settings) {
        return (ProducerInterceptor<Object, Object>)
                MapSettings.create(new InterceptorsPlugin().producerInterceptors(), name, settings);
    }

    @SuppressWarnings("unchecked")
    static ConsumerInterceptor<Object, Object> forConsumer(String name, Map<String, String> settings) {
        return (ConsumerInterceptor<Object, Object>)
                MapSettings.create(new InterceptorsPlugin().consumerInterceptors(), name, settings);
    }

    @Nested
    class AuditOfProducer extends ProducerInterceptorContract {
        @Override
        protected ProducerInterceptor<Object, Object> interceptor() {
            return forProducer("audit", Map.of("payloads", "true"));
        }
    }

    @Nested
    class AuditOfConsumer extends ConsumerInterceptorContract {
        @Override
        protected ConsumerInterceptor<Object, Object> interceptor() {
            return forConsumer("audit", Map.of("payloads", "true"));
        }
    }

    @Nested
    class TraceOfProducer extends ProducerInterceptorContract {
        @Override
        protected ProducerInterceptor<Object, Object> interceptor() {
            return forProducer("trace-context", Map.of());
        }
    }

    @Nested
    class TraceOfConsumer extends ConsumerInterceptorContract {
        @Override
        protected ConsumerInterceptor<Object, Object> interceptor() {
            return forConsumer("trace-context", Map.of());
        }
    }
}
