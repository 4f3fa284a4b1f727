package io.millrace.plugin.protobuf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Any;
import com.google.protobuf.Api;
import com.google.protobuf.ByteString;
import com.google.protobuf.Int64Value;
import com.google.protobuf.ListValue;
import com.google.protobuf.Method;
import com.google.protobuf.Option;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Target;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.SerializationException;
import io.millrace.spi.serializer.Serializer;
import io.millrace.testkit.MapSettings;
import io.millrace.testkit.SerializerContract;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Uses the messages that come with the library, which protoc generated like any other. */
class ProtobufTest extends SerializerContract<Api> {
    @Override
    protected Serializer<Api> serializer() {
        return new ProtobufSerializer<>();
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Deserializer<Api> deserializer() {
        return (Deserializer<Api>) MapSettings.create(
                new ProtobufPlugin().deserializers(), "protobuf", Map.of("type", Api.class.getName()));
    }

    @Override
    protected List<Api> samples() {
        Any bytes =
                Any.newBuilder().setValue(ByteString.copyFromUtf8("raw bytes")).build();
        return List.of(
                Api.getDefaultInstance(),
                Api.newBuilder()
                        .setName("caf\u00e9")
                        .addMethods(Method.newBuilder().setName("get").setRequestStreaming(true))
                        .addOptions(Option.newBuilder().setName("o").setValue(bytes))
                        .build());
    }

    @Test
    void writesThePlainWireFormat() {
        Api api = samples().get(1);

        assertThat(serializer().serialize(TOPIC, api)).isEqualTo(api.toByteArray());
    }

    // On the wire, a Timestamp is an Int64Value with one more field.
    @Test
    void anOldReaderKeepsAnAddedFieldAndANewOneDefaultsIt() {
        var serializer = new ProtobufSerializer<>();
        var newReader = new ProtobufDeserializer<>(Timestamp.class);
        Timestamp newer = Timestamp.newBuilder().setSeconds(5).setNanos(7).build();

        Int64Value seenByOld =
                new ProtobufDeserializer<>(Int64Value.class).deserialize(TOPIC, serializer.serialize(TOPIC, newer));

        assertThat(seenByOld.getValue()).isEqualTo(5);
        assertThat(newReader.deserialize(TOPIC, serializer.serialize(TOPIC, seenByOld)))
                .isEqualTo(newer);
        assertThat(newReader.deserialize(TOPIC, Int64Value.of(5).toByteArray()))
                .isEqualTo(newer.toBuilder().clearNanos().build());
    }

    @Test
    void z2BoundsDepthAndSize() {
        Value nested = Stream.iterate(
                        Value.getDefaultInstance(),
                        inner -> Value.newBuilder()
                                .setListValue(ListValue.newBuilder().addValues(inner))
                                .build())
                .skip(5)
                .findFirst()
                .orElseThrow();
        byte[] bytes = nested.toByteArray();

        assertThat(readWithin(new Limits(bytes.length, 10), bytes)).isEqualTo(nested);
        assertThatThrownBy(() -> readWithin(new Limits(bytes.length, 9), bytes))
                .hasMessageContaining("levels of nesting");
        assertThatThrownBy(() -> readWithin(new Limits(bytes.length - 1, 10), bytes))
                .hasMessageContaining("max.bytes");
        assertThatThrownBy(() -> new ProtobufSerializer<>(new Limits(1, 1)).serialize(TOPIC, nested))
                .hasMessageContaining("max.bytes");
    }

    @Test
    void refusesAStrayEndOfGroup() {
        assertThatThrownBy(() -> deserializer().deserialize(TOPIC, new byte[] {0x7c, 1}))
                .isInstanceOf(SerializationException.class);
    }

    @Test
    void refusesWhatIsNotAMessage() {
        assertThatThrownBy(() -> new ProtobufSerializer<>().serialize(TOPIC, "text"))
                .hasMessageContaining("String is not a message class");
        assertThatThrownBy(() -> MapSettings.create(new ProtobufPlugin().deserializers(), "protobuf", Map.of()))
                .hasMessageContaining("setting type");
    }

    private static Value readWithin(Limits limits, byte[] bytes) {
        return new ProtobufDeserializer<>(Target.of(Value.class).within(limits)).deserialize(TOPIC, bytes);
    }
}
