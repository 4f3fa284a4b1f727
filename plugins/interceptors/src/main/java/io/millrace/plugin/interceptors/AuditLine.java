package io.millrace.plugin.interceptors;

import io.millrace.spi.extension.PlainText;
import io.millrace.spi.record.Headers;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** An event and its {@code name=value} pairs. No text can end its own quotes or the line. Used by one thread. */
final class AuditLine {
    private static final int MAX_TEXT_CHARS = 256;
    private static final int MAX_HEADERS = 16;

    private final StringBuilder line;

    AuditLine(String event, String topic) {
        line = new StringBuilder(event);
        text("topic", topic);
    }

    AuditLine place(int partition, long offset) {
        return number("partition", partition).number("offset", offset);
    }

    AuditLine facts(long timestamp, int keyBytes, int valueBytes) {
        return number("timestamp", timestamp).number("key_bytes", keyBytes).number("value_bytes", valueBytes);
    }

    AuditLine payload(@Nullable Object key, @Nullable Object value, Headers headers) {
        text("key", key).text("value", value).number("headers", headers.size());
        for (int i = 0; i < Math.min(headers.size(), MAX_HEADERS); i++) {
            text("header", headers.get(i).key())
                    .text("header_value", headers.get(i).value());
        }
        return this;
    }

    AuditLine number(String name, long value) {
        line.append(' ').append(name).append('=').append(value);
        return this;
    }

    AuditLine text(String name, @Nullable Object value) {
        line.append(' ').append(name).append('=');
        if (value == null) {
            line.append("null");
        } else if (value instanceof byte[] bytes) {
            int shown = Math.min(bytes.length, MAX_TEXT_CHARS / 2);
            line.append("0x")
                    .append(HexFormat.of().formatHex(bytes, 0, shown))
                    .append(shown < bytes.length ? "..." : "");
        } else {
            String text = String.valueOf(value.toString());
            String shown = text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
            line.append('"').append(PlainText.escape(shown.replace("\\", "\\\\").replace("\"", "\\\"")));
            line.append(shown.length() < text.length() ? "\"..." : "\"");
        }
        return this;
    }

    @Override
    public String toString() {
        return line.toString();
    }
}
