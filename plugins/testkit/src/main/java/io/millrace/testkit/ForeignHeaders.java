package io.millrace.testkit;

import io.millrace.spi.record.Header;
import java.util.List;

/** Headers that belong to no interceptor: repeated, without a value, without a name, and not text. */
final class ForeignHeaders {
    private ForeignHeaders() {}

    static List<Header> create() {
        return List.of(
                new Header("tenant", new byte[] {-1, 0}), new Header("tenant", null), new Header("", new byte[0]));
    }
}
