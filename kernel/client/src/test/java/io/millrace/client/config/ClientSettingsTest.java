package io.millrace.client.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.core.config.ConfigurationException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientSettingsTest {
    private static NetworkSettings read(Map<String, ?> more) {
        Map<String, Object> given = new HashMap<>(Map.of("bootstrap.servers", "a:1"));
        given.putAll(more);
        ClientSettings settings = ClientSettings.of(given);
        NetworkSettings network = NetworkSettings.read(settings, "test");
        settings.check();
        return network;
    }

    @Test
    void valuesMayBeNumbersTextsListsOrDurations() {
        NetworkSettings settings = read(Map.of(
                "bootstrap.servers",
                List.of("PLAINTEXT://a:1", " [::1]:2"),
                "request.timeout.ms",
                7,
                "retry.backoff.ms",
                "2 s",
                "metadata.max.age.ms",
                Duration.ofMinutes(1),
                "connections.max.idle.ms",
                Long.MAX_VALUE,
                "security.protocol",
                "plaintext"));

        assertThat(settings.bootstrap()).containsExactly(new Address("a", 1), new Address("::1", 2));
        assertThat(settings.requestTimeoutMillis()).isEqualTo(7);
        assertThat(settings.retryBackoff().firstNanos()).isEqualTo(2_000_000_000L);
        assertThat(settings.metadataMaxAgeNanos()).isEqualTo(60_000_000_000L);
        assertThat(2 * settings.maxIdleNanos())
                .isGreaterThan(Duration.ofDays(10_000).toNanos());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "host", "host:0", "host:65536", "SSL://host:1", "a:1 b:2"})
    void aBadAddressIsRefused(String address) {
        assertThatThrownBy(() -> read(Map.of("bootstrap.servers", address)))
                .hasMessageContainingAll("'bootstrap.servers'", "host:port");
    }

    @Test
    void securitySettingsAreRefusedWithoutShowingTheirValues() {
        assertThatThrownBy(() -> read(Map.of(
                        "security.protocol", "SASL_SSL", "sasl.jaas.config", "hunter2", "ssl.key.password", "hunter2")))
                .isInstanceOfSatisfying(
                        ConfigurationException.class,
                        refusal -> assertThat(refusal.problems())
                                .hasSize(3)
                                .allMatch(problem -> problem.contains("neither TLS nor SASL")))
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anUnknownKeyNamesTheNearestAndOneOfKafkasSaysSo() {
        assertThatThrownBy(
                        () -> read(Map.of("request.timeout", 1, "metric.reporters", "", "client.dns.lookup", "other")))
                .hasMessageContainingAll(
                        "Rename it to 'request.timeout.ms'",
                        "'metric.reporters': Kafka has this setting",
                        "only 'use_all_dns_ips'");
    }

    @Test
    void backoffDoublesUpToItsCap() {
        var backoff = new Backoff(1000, 10_000);

        assertThat(backoff.nanosAfter(1)).isBetween(800L, 1200L);
        assertThat(backoff.nanosAfter(3)).isBetween(3200L, 4800L);
        assertThat(backoff.nanosAfter(Integer.MAX_VALUE)).isBetween(8000L, 12_000L);
    }
}
