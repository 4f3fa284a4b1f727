package io.millrace.protocol.message;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.Wire;
import io.netty.buffer.Unpooled;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.types.BoundField;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.Struct;
import org.apache.kafka.common.protocol.types.TaggedFields;
import org.apache.kafka.common.protocol.types.Type;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.jspecify.annotations.Nullable;

/** Fills messages at random, guided either by Kafka's schemas or by our classes. */
record RandomValues(Random random) {
    private static final List<String> PIECES = List.of("a", "Z", "\0", "é", "€", "😀");

    static List<Field> fieldsOf(Class<?> struct) {
        return Arrays.stream(struct.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }

    Struct ofKafkaSchema(Schema schema) {
        Struct struct = new Struct(schema);
        for (BoundField field : schema.fields()) {
            Type type = field.def.type;
            // Null records are read as empty ones, so they would not come back the same.
            boolean isNull = type.isNullable() && !type.toString().endsWith("RECORDS") && oneInFour();
            struct.set(field, isNull ? null : ofKafkaType(type));
        }
        return struct;
    }

    private Object ofKafkaType(Type type) {
        if (type instanceof Schema schema) {
            return ofKafkaSchema(schema);
        }
        if (type instanceof TaggedFields tagged) {
            var values = new TreeMap<Integer, Object>();
            new TreeMap<>(tagged.fields()).forEach((tag, field) -> {
                if (!oneInFour()) {
                    values.put(tag, ofKafkaType(field.type));
                }
            });
            return values;
        }
        if (type.isArray()) {
            return Stream.generate(() -> ofKafkaType(type.arrayElementType().orElseThrow()))
                    .limit(random.nextInt(3))
                    .toArray();
        }
        return switch (type.toString().replaceAll("COMPACT_|NULLABLE_", "")) {
            case "BOOLEAN" -> random.nextBoolean();
            case "INT8" -> (byte) random.nextInt();
            case "INT16" -> (short) random.nextInt();
            case "UINT16" -> random.nextInt(1 << 16);
            case "INT32" -> random.nextInt();
            case "INT64" -> random.nextLong();
            case "FLOAT64" -> random.nextGaussian();
            case "UUID" -> new Uuid(random.nextLong(), random.nextLong());
            case "STRING" -> string();
            case "BYTES" -> ByteBuffer.wrap(bytes());
            case "RECORDS" -> MemoryRecords.readableRecords(ByteBuffer.wrap(bytes()));
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    /** Sets every field, whichever versions it belongs to. */
    <T> T ofOurClass(Class<T> type) throws ReflectiveOperationException {
        T struct = type.getConstructor().newInstance();
        for (Field field : fieldsOf(type)) {
            boolean nullable =
                    type.getMethod(field.getName()).getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
            Object value = nullable && oneInFour() ? null : ofOurType(field.getGenericType(), field.getName());
            type.getMethod(field.getName(), field.getType()).invoke(struct, value);
        }
        return struct;
    }

    private Object ofOurType(java.lang.reflect.Type type, String fieldName) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType list) {
            List<Object> elements = new ArrayList<>();
            for (int left = random.nextInt(3); left > 0; left--) {
                elements.add(ofOurType(list.getActualTypeArguments()[0], fieldName));
            }
            return elements;
        }
        return switch (((Class<?>) type).getSimpleName()) {
            case "boolean" -> ofKafkaType(Type.BOOLEAN);
            case "byte", "Byte" -> ofKafkaType(Type.INT8);
            case "short", "Short" -> ofKafkaType(Type.INT16);
            case "int", "Integer" -> ofKafkaType(fieldName.matches("(?i).*port") ? Type.UINT16 : Type.INT32);
            case "long", "Long" -> random.nextLong();
            case "double" -> random.nextGaussian();
            case "UUID" -> new UUID(random.nextLong(), random.nextLong());
            case "String" -> string();
            case "byte[]" -> bytes();
            case "Records" -> new BufferRecords(Unpooled.wrappedBuffer(bytes()));
            default -> ofOurClass((Class<?>) type);
        };
    }

    private String string() {
        StringBuilder text = new StringBuilder();
        for (int left = length(); left > 0; left--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    private byte[] bytes() {
        return Wire.randomBytes(random, length());
    }

    /** Now and then long enough for a varint of two bytes. */
    private int length() {
        return random.nextInt(random.nextInt(16) == 0 ? 200 : 5);
    }

    private boolean oneInFour() {
        return random.nextInt(4) == 0;
    }
}
