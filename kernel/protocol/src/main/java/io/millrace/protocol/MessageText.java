package io.millrace.protocol;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Builds a message's {@code toString}: one line, whatever a client put in its strings, and without any payload. */
public final class MessageText {
    private final StringJoiner fields;

    public MessageText(String typeName) {
        fields = new StringJoiner(", ", typeName + "(", ")");
    }

    public MessageText add(String name, @Nullable Object value) {
        fields.add(name + "=" + describe(value));
        return this;
    }

    @Override
    public String toString() {
        return fields.toString();
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof String text) {
            return quote(text);
        }
        if (value instanceof byte[] bytes) {
            return bytes.length + " bytes";
        }
        if (value instanceof Records records) {
            return records.sizeInBytes() + " bytes";
        }
        if (value instanceof List<?> list) {
            return list.stream().map(MessageText::describe).toList().toString();
        }
        return String.valueOf(value);
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder().append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
                quoted.append("\\u%04x".formatted((int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
