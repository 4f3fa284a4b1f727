package io.millrace.plugin.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** Writes the instant. Kryo's own serializer writes the local time, which comes twice when clocks go back. Immutable. */
final class ZonedInstantSerializer extends Serializer<ZonedDateTime> {
    @Override
    public void write(Kryo kryo, Output output, ZonedDateTime time) {
        output.writeVarLong(time.toEpochSecond(), false);
        output.writeVarInt(time.getNano(), true);
        output.writeString(time.getZone().getId());
    }

    @Override
    public ZonedDateTime read(Kryo kryo, Input input, Class<? extends ZonedDateTime> type) {
        return Instant.ofEpochSecond(input.readVarLong(false), input.readVarInt(true))
                .atZone(ZoneId.of(input.readString()));
    }
}
