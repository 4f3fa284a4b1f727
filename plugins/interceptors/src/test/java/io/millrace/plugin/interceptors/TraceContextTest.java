package io.millrace.plugin.interceptors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.record.ConsumerRecord;
import io.millrace.spi.record.Header;
import io.millrace.spi.record.Headers;
import io.millrace.spi.record.ProducerRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceContextTest {
    private static final String IDS = "4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7";
    private static final String PARENT = "00-" + IDS + "-01";

    private final ProducerInterceptor<Object, Object> producer = ContractsTest.forProducer("trace-context", Map.of());
    private final ConsumerInterceptor<Object, Object> consumer = ContractsTest.forConsumer("trace-context", Map.of());

    private static Headers headers(String... namesAndValues) {
        var headers = new Headers();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            headers.add(namesAndValues[i], namesAndValues[i + 1].getBytes(UTF_8));
        }
        return headers;
    }

    private static String stateOf(String tracestate) {
        return TraceContext.parse(PARENT, tracestate).orElseThrow().tracestate();
    }

    private Headers send(Headers headers) {
        return producer.onSend(new ProducerRecord<>("orders", 1, "key", "value", headers))
                .headers();
    }

    private Headers receive(Headers headers) {
        var record = new ConsumerRecord<Object, Object>("orders", 1, 7, "key", "value");
        headers.forEach(record.headers()::add);
        return consumer.onConsume(record).headers();
    }

    @Test
    void readsTheFieldsAndTakesTheFlagsAsBits() {
        TraceContext context = TraceContext.parse(" 00-" + IDS + "-09\t", null).orElseThrow();

        assertThat(context.traceId() + "-" + context.parentId()).isEqualTo(IDS);
        assertThat(context.isSampled()).isTrue();
        assertThat(TraceContext.parse("00-" + IDS + "-08", null).orElseThrow().isSampled())
                .isFalse();
    }

    @Test
    void downgradesALaterVersionToWhatItKnows() {
        assertThat(TraceContext.parse("cc-" + IDS + "-09-what-follows", null).orElseThrow())
                .hasToString(PARENT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ff-" + IDS + "-01",
                "0-" + IDS + "-01",
                "00-" + IDS + "-1",
                "00-" + IDS + "-0A",
                PARENT + "-more",
                PARENT + "\n",
                "cc-" + IDS + "-01.more",
                "00-00000000000000000000000000000000-00f067aa0ba902b7-01",
                "00-4bf92f3577b34da6a3ce929d0e0e4736-0000000000000000-01",
                "00-4BF92F3577B34DA6A3CE929D0E0E4736-00f067aa0ba902b7-01"
            })
    void anInvalidParentRestartsTheTraceAndDropsItsState(String invalid) {
        Headers given = headers("Traceparent", invalid, "tracestate", "a=1");

        for (Headers result : List.of(send(given), receive(given))) {
            assertThat(result).extracting(Header::key).containsExactly("traceparent");
            assertThat(TraceContext.of(result).orElseThrow().traceparent())
                    .matches("00-[0-9a-f]{32}-[0-9a-f]{16}-00")
                    .doesNotContain("4bf92f35");
        }
    }

    @Test
    void leavesARecordWithAValidParentAlone() {
        Headers given = headers("TraceParent", "cc-" + IDS + "-09-more", "tracestate", "Not Valid");

        assertThat(send(given)).isEqualTo(given);
        assertThat(receive(given)).isEqualTo(given);
    }

    @Test
    void carriesAReceivedTraceOnToWhatIsSentWithinItsScope() {
        Headers received =
                receive(headers("TRACESTATE", "rojo=1 , ", "traceparent", PARENT, "tracestate", "congo= t6"));

        try (var unused = TraceContext.of(received).orElseThrow().makeCurrent()) {
            TraceContext.start(false).makeCurrent().close();
            assertThat(send(new Headers())).isEqualTo(headers("traceparent", PARENT, "tracestate", "rojo=1,congo= t6"));
        }
        assertThat(TraceContext.current()).isEmpty();
    }

    @Test
    void startsANewTraceForEachSendOfOneRecordAndSamplesItIfSetTo() {
        var sampling = ContractsTest.forProducer("trace-context", Map.of("sampled", "true"));
        var record = new ProducerRecord<Object, Object>("orders", 1, 5L, "key", "value");

        var first = sampling.onSend(record);
        TraceContext context = TraceContext.of(first.headers()).orElseThrow();

        assertThat(first).usingRecursiveComparison().ignoringFields("headers").isEqualTo(record);
        assertThat(context.isSampled()).isTrue();
        assertThat(TraceContext.of(sampling.onSend(record).headers())
                        .orElseThrow()
                        .traceId())
                .isNotEqualTo(context.traceId());
    }

    @Test
    void keepsAStateUpToItsLimitsAndDropsOneBeyondThem() {
        String full = IntStream.range(0, 32).mapToObj(i -> "k" + i + "=v").collect(Collectors.joining(","));
        String longest = "k".repeat(256) + "=" + "v".repeat(256);

        assertThat(stateOf(full)).isEqualTo(full);
        assertThat(stateOf(longest)).isEqualTo(longest);
        assertThat(stateOf("1a_-*/@b=new,1a_-*/@b=old")).isEqualTo("1a_-*/@b=new");
        for (String invalid : List.of(
                full + ",more=v",
                "k" + longest,
                longest + "v",
                "Key=v",
                "@k=v",
                "k=",
                "k= ",
                "k=a=b",
                "k=a\nb",
                "k=\u00e9",
                "a=1,k")) {
            assertThat(stateOf(invalid)).as(invalid).isEmpty();
        }
    }
}
