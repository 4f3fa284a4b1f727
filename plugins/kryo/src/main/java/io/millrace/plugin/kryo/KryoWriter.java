package io.millrace.plugin.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.millrace.spi.objects.Container;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Shape;
import io.millrace.spi.objects.Slot;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Kryo that registers each class under its fixed id when it first meets it. Used by one thread at a time. */
final class KryoWriter extends Kryo {
    private static final int BUFFER_BYTES = 4096;

    private final Output output = new Output(BUFFER_BYTES);
    private final Limits limits;
    private long valuesBegun;

    KryoWriter(Limits limits) {
        this.limits = limits;
        setOptimizedGenerics(false);
    }

    void write(Object value, OutputStream out) {
        valuesBegun++;
        output.setOutputStream(out);
        output.writeByte(Format.VERSION);
        writeClassAndObject(output, value);
        output.flush();
        output.setOutputStream(null);
    }

    @Override
    public void writeClassAndObject(Output to, @Nullable Object value) {
        limits.checkDepth(getDepth());
        super.writeClassAndObject(to, value);
    }

    @Override
    @SuppressWarnings("rawtypes") // Kryo's signature.
    public Registration getRegistration(Class type) {
        Registration known = getClassResolver().getRegistration(type);
        return known != null ? known : getClassResolver().register(newRegistration(type));
    }

    private Registration newRegistration(Class<?> type) {
        Registration value = Format.ofValue(this, type);
        if (value != null) {
            return value;
        } else if (ZoneId.class.isAssignableFrom(type)) {
            Registration zone = getRegistration(ZoneId.class);
            return new Registration(type, zone.getSerializer(), zone.getId());
        } else if (type.isArray()) {
            return writtenBy(type, Format.ARRAY_ID, arrayWriter(type));
        } else if (Container.isContainer(type)) {
            Container kind = Container.of(type);
            return writtenBy(
                    type, Format.FIRST_CONTAINER_ID + kind.id(), container -> writeAll(kind.takeApart(container)));
        } else if (Enum.class.isAssignableFrom(type)) {
            int id = Format.idOf(type.isEnum() ? type : type.getSuperclass());
            return writtenBy(type, id, constant -> output.writeString(((Enum<?>) constant).name()));
        }
        return writtenBy(type, Format.idOf(type), new FieldsWriter(Shape.of(type)));
    }

    private Consumer<Object> arrayWriter(Class<?> type) {
        Class<?> base = type;
        while (base.isArray()) {
            base = base.getComponentType();
        }
        int baseId = Format.idOf(base);
        int dimensions = type.getName().lastIndexOf('[') + 1;
        return array -> {
            output.writeByte(dimensions);
            output.writeVarInt(baseId, true);
            writeAll((Object[]) array);
        };
    }

    private void writeAll(Object[] contents) {
        output.writeVarInt(contents.length, true);
        for (Object element : contents) {
            writeClassAndObject(output, element);
        }
    }

    private static Registration writtenBy(Class<?> type, int id, Consumer<Object> writer) {
        var serializer = new Serializer<Object>() {
            @Override
            public void write(Kryo kryo, Output to, Object value) {
                writer.accept(value);
            }

            @Override
            public Object read(Kryo kryo, Input from, Class<?> unused) {
                throw new UnsupportedOperationException("A writer does not read.");
            }
        };
        return new Registration(type, serializer, id);
    }

    /** Writes an object's fields. The first object of its class within a value also lists their ids. */
    private final class FieldsWriter implements Consumer<Object> {
        private final Slot[] slots;
        private final int[] fieldIds;
        private long listedInValue;

        FieldsWriter(Shape shape) {
            slots = shape.slots().toArray(new Slot[0]);
            fieldIds = Format.fieldIdsOf(shape);
        }

        @Override
        public void accept(Object owner) {
            if (listedInValue != valuesBegun) {
                listedInValue = valuesBegun;
                output.writeVarInt(fieldIds.length, true);
                output.writeInts(fieldIds, 0, fieldIds.length);
            }
            for (Slot slot : slots) {
                writeClassAndObject(output, slot.valueIn(owner));
            }
        }
    }
}
