package io.millrace.plugin.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Locale;

/** Keeps a locale's script and extensions, which Kryo's own serializer loses. Immutable. */
final class LanguageTagSerializer extends Serializer<Locale> {
    @Override
    public void write(Kryo kryo, Output output, Locale locale) {
        output.writeString(locale.toLanguageTag());
    }

    @Override
    public Locale read(Kryo kryo, Input input, Class<? extends Locale> type) {
        return Locale.forLanguageTag(input.readString());
    }
}
