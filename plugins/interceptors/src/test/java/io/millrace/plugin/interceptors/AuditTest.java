package io.millrace.plugin.interceptors;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.ProducerRecord;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TimestampType;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class AuditTest {
    private final Logger logger = (Logger) LoggerFactory.getLogger("io.millrace.audit");
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();

    @BeforeEach
    void listen() {
        log.start();
        logger.addAppender(log);
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(log);
    }

    private List<String> lines() {
        return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    @Test
    void logsEachOutcomeWithoutAnyPayloadByDefault() {
        var producer = ContractsTest.forProducer("audit", Map.of());
        var consumer = ContractsTest.forConsumer("audit", Map.of());
        var partition = new TopicPartition("orders", 1);
        Headers headers = new Headers().add("secret", new byte[1]);

        producer.onSend(new ProducerRecord<>("orders", 1, "secret", "secret", headers));
        producer.onAcknowledgement(RecordMetadata.of(partition, 7, 1_000, 6, -1), null);
        producer.onAcknowledgement(RecordMetadata.of(partition, -1, -1, -1, -1), new IllegalStateException("secret"));
        consumer.onConsume(new ConsumerRecord<>(
                "orders", 1, 7, 1_000, TimestampType.CREATE_TIME, 6, 6, "secret", "secret", headers, 0));
        consumer.onCommit(Map.of(partition, new OffsetAndMetadata(8, "secret")));

        assertThat(lines())
                .containsExactly(
                        "sent topic=\"orders\" partition=1 offset=7 timestamp=1000 key_bytes=6 value_bytes=-1",
                        "failed topic=\"orders\" partition=1 error=\"java.lang.IllegalStateException\"",
                        "received topic=\"orders\" partition=1 offset=7 timestamp=1000 key_bytes=6 value_bytes=6",
                        "committed topic=\"orders\" partition=1 offset=8");
    }

    @Test
    void usersTextForgesNeitherALineNorAField() {
        Headers headers = new Headers().add("h\u2028", new byte[] {10, -1});

        ContractsTest.forProducer("audit", Map.of("payloads", "true"))
                .onSend(new ProducerRecord<>("a\nb", 1, "\\\" x=\"1", "{}\u001b[2J", headers));

        assertThat(lines())
                .containsExactly("sending topic=\"a\\nb\" key=\"\\\\\\\" x=\\\"1\" value=\"{}\\u001b[2J\""
                        + " headers=1 header=\"h\\u2028\" header_value=0x0aff");
    }

    @Test
    void cutsALongPayloadShort() {
        ContractsTest.forConsumer("audit", Map.of("payloads", "true"))
                .onConsume(new ConsumerRecord<>("t", 0, 0, new byte[9_000], "v".repeat(9_000)));

        assertThat(lines().get(0))
                .endsWith("key=0x" + "00".repeat(128) + "... value=\"" + "v".repeat(256) + "\"... headers=0");
    }
}
