package io.millrace.acceptance.producer;

import io.millrace.producer.Callback;
import io.millrace.producer.MillraceProducer;
import io.millrace.producer.Producer;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import java.util.HashMap;
import java.util.Map;

/** The program that people begin with on Kafka, with its imports and one class name changed. */
public final class FirstProgram {
    private FirstProgram() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] arguments) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("bootstrap.servers", arguments[0]);
        settings.put("retries", 3);
        settings.put("acks", "all");
        settings.put("key.serializer", "org.apache.kafka.common.serialization.StringSerializer");
        settings.put("value.serializer", "org.apache.kafka.common.serialization.StringSerializer");

        Producer<String, String> producer = new MillraceProducer<>(settings);
        producer.send(new ProducerRecord<>(arguments[1], "hello"), new Callback() {
            @Override
            public void onCompletion(RecordMetadata metadata, Exception exception) {
                System.out.println(exception == null ? "offset " + metadata.offset() : exception.toString());
            }
        });
        producer.close();
    }
}
