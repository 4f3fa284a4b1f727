package io.millrace.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class OneLineTest {
    @Test
    void spellsOutWhatCouldForgeALineOrSteerATerminal() {
        assertThat(OneLine.escape("a\r\nb\u001b[2J\u0085\u2028\u202e"))
                .isEqualTo("a\\r\\nb\\u001b[2J\\u0085\\u2028\\u202e");
    }

    @Test
    void leavesOrdinaryTextAlone() {
        assertThat(OneLine.escape("C:\\données 日本 🙂")).isEqualTo("C:\\données 日本 🙂");
    }

    @Test
    void describesTheFailureInsideWrappers() {
        var failure = new CompletionException(new UncheckedIOException(new AccessDeniedException("/data")));

        assertThat(OneLine.describe(failure)).isEqualTo("/data: Permission denied");
    }

    @Test
    void namesTheClassOnlyWhereTheMessageIsNotEnough() {
        assertThat(OneLine.describe(new IOException("No space left"))).isEqualTo("No space left");
        assertThat(OneLine.describe(new IOException())).isEqualTo("java.io.IOException");
        assertThat(OneLine.describe(new NoClassDefFoundError("a/B"))).isEqualTo("java.lang.NoClassDefFoundError: a/B");
    }
}
