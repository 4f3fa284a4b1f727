package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.ByteSink;
import io.millrace.spi.serializer.Serializer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Writes text, in UTF-8 unless told otherwise. Immutable. */
public final class StringSerializer implements Serializer<String> {
    private final Charset encoding;
    private final boolean isUtf8;

    public StringSerializer() {
        this(UTF_8);
    }

    public StringSerializer(Charset encoding) {
        this.encoding = encoding;
        this.isUtf8 = encoding.equals(UTF_8);
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable String data) {
        return data == null ? null : data.getBytes(encoding);
    }

    @Override
    public boolean serializeTo(String topic, Headers headers, String data, ByteSink out) {
        if (isUtf8) {
            out.writeUtf8(data);
        } else {
            out.adopt(data.getBytes(encoding));
        }
        return true;
    }
}
