package io.millrace.spi.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HeadersTest {
    @Test
    void aKeyMayRepeatAndTheLastWins() {
        Headers headers = new Headers().add("a", new byte[] {1}).add("b", null).add("a", new byte[] {2});

        assertThat(headers.lastHeader("a").value()).containsExactly(2);
        assertThat(headers.headers("a")).hasSize(2);
        assertThat(headers.remove("a")).containsExactly(new Header("b", null));
    }

    @Test
    void recordsWithoutHeadersShareNone() {
        var first = new ProducerRecord<>("t", "v");
        var second = new ProducerRecord<>("t", "v");

        first.headers().add("a", null);

        assertThat(first.hasHeaders()).isTrue();
        assertThat(second.headers()).isEmpty();
        assertThatThrownBy(() -> Headers.none().add("a", null)).isInstanceOf(IllegalStateException.class);
    }
}
