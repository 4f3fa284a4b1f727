package io.millrace.protocol.message;

import static io.millrace.protocol.Wire.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.Message;
import io.millrace.protocol.Wire;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every message in every version against Kafka's own codecs. */
class KafkaCodecsTest {
    private static final int TRIES = 20;

    static List<Twin> twins() throws Exception {
        List<Twin> twins = Twin.all();
        assertThat(twins).hasSizeGreaterThan(500);
        return twins;
    }

    @ParameterizedTest
    @MethodSource("twins")
    void readsWhatKafkaWritesAndWritesItTheSame(Twin twin) throws Exception {
        Random random = twin.random();
        for (int i = 0; i < TRIES; i++) {
            byte[] bytes = twin.randomKafkaBytes(random);

            Message ours = twin.read(bytes);

            assertSameValue(twin.toString(), ours, twin.kafkaRead(bytes));
            assertThat(encode(ours, twin.version())).isEqualTo(bytes);
            assertThat(twin.read(bytes)).isEqualTo(ours).hasSameHashCodeAs(ours);
        }
    }

    @ParameterizedTest
    @MethodSource("twins")
    void kafkaReadsWhatWeWriteWhicheverFieldsAreSet(Twin twin) throws Exception {
        var values = new RandomValues(twin.random());
        for (int i = 0; i < TRIES; i++) {
            Message ours = i == 0 ? twin.ours().getConstructor().newInstance() : values.ofOurClass(twin.ours());
            byte[] bytes = encode(ours, twin.version());

            ApiMessage kafkas = twin.kafkaRead(bytes);

            assertSameValue(twin.toString(), twin.read(bytes), kafkas);
            assertThat(twin.kafkaWrite(kafkas)).isEqualTo(bytes);
        }
    }

    @ParameterizedTest
    @MethodSource("twins")
    void w8DamagedBytesAreMalformedOrReadAsSomethingWritable(Twin twin) throws Exception {
        Random random = twin.random();
        for (int i = 0; i < TRIES; i++) {
            byte[] bytes = twin.randomKafkaBytes(random);
            if (bytes.length == 0) {
                return; // A version without fields
            }
            byte[] cut = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            assertThatThrownBy(() -> twin.read(cut)).isInstanceOf(MalformedMessageException.class);
            readIfWellFormed(twin, Wire.mutate(bytes, 0, random));
        }
    }

    private static void readIfWellFormed(Twin twin, byte[] bytes) {
        Message message;
        try {
            message = twin.read(bytes);
        } catch (MalformedMessageException e) {
            assertThat(e).hasMessageStartingWith("Malformed message at byte");
            return;
        }
        assertThat(twin.read(encode(message, twin.version()))).isEqualTo(message);
    }

    private static void assertSameValue(String path, Object ours, Object kafkas) throws ReflectiveOperationException {
        if (ours instanceof List<?> list && kafkas instanceof Collection<?> collection) {
            assertThat(list.size()).as(path).isEqualTo(collection.size());
            Iterator<?> others = collection.iterator();
            for (Object element : list) {
                assertSameValue(path, element, others.next());
            }
        } else if (ours != null && kafkas instanceof org.apache.kafka.common.protocol.Message) {
            for (Field field : RandomValues.fieldsOf(ours.getClass())) {
                assertSameValue(path + "." + field.getName(), get(ours, field), get(kafkas, field));
            }
        } else if (!(ours == null && Objects.equals(kafkas, ""))) { // Unset, a nullable string is empty in Kafka.
            assertThat(comparable(ours)).as(path).isEqualTo(comparable(kafkas));
        }
    }

    private static Object get(Object struct, Field field) throws ReflectiveOperationException {
        return struct.getClass().getMethod(field.getName()).invoke(struct);
    }

    private static Object comparable(Object value) {
        if (value instanceof Uuid id) {
            return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits());
        }
        if (value instanceof BufferRecords records) {
            return records.bytes().nioBuffer();
        }
        if (value instanceof MemoryRecords records) {
            return records.buffer();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
