package io.millrace.acceptance.consumer;

import io.millrace.consumer.Consumer;
import io.millrace.consumer.ConsumerConfig;
import io.millrace.consumer.ConsumerRecords;
import io.millrace.consumer.MillraceConsumer;
import io.millrace.spi.record.ConsumerRecord;
import java.time.Duration;
import java.util.List;
import java.util.Properties;

/** A first Kafka program, with only its imports and one class name changed. Takes an address and a topic. */
final class PrintValues {
    private PrintValues() {}

    public static void main(String[] args) {
        Properties props = new Properties();
        props.setProperty(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, args[0]);
        props.setProperty(ConsumerConfig.GROUP_ID_CONFIG, args[1]);
        props.setProperty("enable.auto.commit", "true");
        props.setProperty("auto.commit.interval.ms", "1000");
        props.setProperty("key.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        props.setProperty("value.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        try (Consumer<String, String> consumer = new MillraceConsumer<>(props)) {
            consumer.subscribe(List.of(args[1]));
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofMinutes(1));
            for (ConsumerRecord<String, String> record : records) {
                System.out.println(record.value());
            }
        }
    }
}
