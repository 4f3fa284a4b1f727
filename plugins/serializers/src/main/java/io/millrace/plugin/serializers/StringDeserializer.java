package io.millrace.plugin.serializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.spi.record.Headers;
import io.millrace.spi.serializer.Deserializer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads text, in UTF-8 unless told otherwise. As in Kafka, malformed bytes become U+FFFD. Immutable. */
public final class StringDeserializer implements Deserializer<String> {
    private final Charset encoding;

    public StringDeserializer() {
        this(UTF_8);
    }

    public StringDeserializer(Charset encoding) {
        this.encoding = encoding;
    }

    @Override
    public @Nullable String deserialize(String topic, byte @Nullable [] data) {
        return data == null ? null : new String(data, encoding);
    }

    @Override
    public @Nullable String deserialize(String topic, Headers headers, ByteBuffer data) {
        return data.hasArray()
                ? new String(data.array(), data.arrayOffset() + data.position(), data.remaining(), encoding)
                : Deserializer.super.deserialize(topic, headers, data);
    }
}
