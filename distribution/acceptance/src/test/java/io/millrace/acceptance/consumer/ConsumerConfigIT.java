package io.millrace.acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.consumer.ConsumerConfig;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class ConsumerConfigIT {
    @Test
    void eachConstantHasTheNameAndValueOfOneOfKafkas() throws ReflectiveOperationException {
        Class<?> stock = org.apache.kafka.clients.consumer.ConsumerConfig.class;
        for (Field ours : ConsumerConfig.class.getFields()) {
            assertThat(ours.get(null)).isEqualTo(stock.getField(ours.getName()).get(null));
        }
    }
}
