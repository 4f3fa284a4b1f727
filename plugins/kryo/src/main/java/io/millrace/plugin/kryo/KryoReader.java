package io.millrace.plugin.kryo;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.Container;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Shape;
import io.millrace.spi.serializer.SerializationException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Kryo that knows classes only by their ids, and so loads none. Within a field that the reader's class lacks, it
 * steps over objects of any class and makes none of them. Used by one thread at a time.
 */
final class KryoReader extends Kryo {
    private static final int MAX_PRESIZED_ELEMENTS = 256;
    private static final int NULL_ID = -2;

    private final Map<Integer, Class<?>> allowed;
    private final Limits limits;
    private final Map<Integer, Registration> skippedClasses = new HashMap<>();
    private long valuesBegun;
    private int skipDepth;
    private String lastField = "";

    KryoReader(Map<Integer, Class<?>> allowed, Limits limits) {
        this.allowed = allowed;
        this.limits = limits;
        setOptimizedGenerics(false);
    }

    @Nullable
    Object read(byte[] array, int from, int length) {
        if (length == 0 || array[from] != Format.VERSION) {
            throw new SerializationException("it does not begin with the format's version, " + Format.VERSION
                    + ". Read it with the deserializer that matches the producer's serializer.");
        }
        valuesBegun++;
        lastField = "";
        var input = new Input(array, from + 1, length - 1);
        Object value = readClassAndObject(input);
        skippedClasses.clear();
        if (input.position() != input.limit()) {
            throw new SerializationException("more bytes follow the end of the value.");
        }
        return value;
    }

    @Override
    public @Nullable Object readClassAndObject(Input input) {
        limits.checkDepth(getDepth());
        return super.readClassAndObject(input);
    }

    @Override
    public @Nullable Registration readClass(Input input) {
        int id = input.readVarInt(true) + NULL_ID;
        if (id == NULL_ID) {
            return null;
        }
        Registration known = getRegistration(id);
        if (known != null) {
            return known;
        }
        Registration made = newRegistration(id);
        return made != null ? getClassResolver().register(made) : skipped(id);
    }

    private @Nullable Registration newRegistration(int id) {
        Class<?> type = allowed.get(id);
        if (type != null) {
            Shape shape = Shape.of(type);
            return readBy(id, type.isEnum() ? input -> readEnum(shape, input.readString()) : new FieldsReader(shape));
        } else if (id == Format.ARRAY_ID) {
            return readBy(id, this::readArray);
        }
        for (Container kind : Container.values()) {
            if (id == Format.FIRST_CONTAINER_ID + kind.id()) {
                return readBy(id, input -> readContainer(kind, input));
            }
        }
        return Format.ofValue(this, id);
    }

    private Registration skipped(int id) {
        if (id < Format.FIRST_NAMED_ID) {
            throw new SerializationException("the class id " + id + " is not part of the format.");
        } else if (skipDepth == 0) {
            throw refusal(id);
        }
        return skippedClasses.computeIfAbsent(
                id, unused -> readBy(id, Format.isEnum(id) ? Input::readString : new FieldsReader(null)));
    }

    private SerializationException refusal(int id) {
        return AllowedClasses.refusal("the class with the id " + id
                + (lastField.isEmpty() ? ", which is not the setting type's," : " in the field " + lastField));
    }

    private @Nullable Object readEnum(Shape shape, String name) {
        return skipDepth > 0 ? null : shape.build(new Object[] {name});
    }

    private @Nullable Object readContainer(Container kind, Input input) {
        var contents = readAll(input);
        return skipDepth > 0 ? null : kind.build(contents);
    }

    private @Nullable Object readArray(Input input) {
        int dimensions = input.readByteUnsigned();
        int baseId = input.readVarInt(true);
        Class<?> component = allowed.get(baseId);
        if (component == null && skipDepth == 0) {
            throw refusal(baseId);
        }
        List<Object> contents = readAll(input);
        if (component == null || skipDepth > 0) {
            return null;
        }
        for (int i = 1; i < dimensions; i++) {
            component = component.arrayType();
        }
        return contents.toArray((Object[]) Array.newInstance(component, contents.size()));
    }

    // The list grows with what is really there, since nested lists could each declare all that remains.
    @SuppressWarnings("NonApiType")
    private ArrayList<Object> readAll(Input input) {
        int count = input.validateArrayLength(input.readVarInt(true));
        var contents = new ArrayList<>(Math.min(count, MAX_PRESIZED_ELEMENTS));
        for (int i = 0; i < count; i++) {
            contents.add(readClassAndObject(input));
        }
        return contents;
    }

    private static Registration readBy(int id, Function<Input, @Nullable Object> reader) {
        var serializer = new Serializer<Object>() {
            @Override
            public @Nullable Object read(Kryo kryo, Input from, Class<?> unused) {
                return reader.apply(from);
            }

            @Override
            public void write(Kryo kryo, Output to, Object value) {
                throw new UnsupportedOperationException("A reader does not write.");
            }
        };
        return new Registration(Object.class, serializer, id);
    }

    /** Reads an object's fields, by the ids that the first object of its class within the value listed. */
    private final class FieldsReader implements Function<Input, @Nullable Object> {
        private final @Nullable Shape shape;
        private final int[] fieldIds;
        private int[] slotOfField = new int[0];
        private long listedInValue;

        /** @param shape null for a class that is only stepped over */
        FieldsReader(@Nullable Shape shape) {
            this.shape = shape;
            fieldIds = shape == null ? new int[0] : Format.fieldIdsOf(shape);
        }

        @Override
        public @Nullable Object apply(Input input) {
            if (listedInValue != valuesBegun) {
                listedInValue = valuesBegun;
                readFieldIds(input);
            }
            if (shape == null || skipDepth > 0) {
                for (int left = slotOfField.length; left > 0; left--) {
                    readClassAndObject(input);
                }
                return null;
            }
            Object[] values = shape.newValues();
            String outerField = lastField;
            for (int slot : slotOfField) {
                if (slot < 0) {
                    skipDepth++;
                    readClassAndObject(input);
                    skipDepth--;
                } else {
                    lastField = shape.slots().get(slot).name();
                    shape.put(values, slot, readClassAndObject(input));
                }
            }
            lastField = outerField;
            return shape.build(values);
        }

        private void readFieldIds(Input input) {
            slotOfField = input.readInts(input.readVarInt(true));
            for (int i = 0; i < slotOfField.length; i++) {
                slotOfField[i] = i < fieldIds.length && fieldIds[i] == slotOfField[i] ? i : slotOf(slotOfField[i]);
            }
        }

        private int slotOf(int fieldId) {
            int slot = fieldIds.length - 1;
            while (slot >= 0 && fieldIds[slot] != fieldId) {
                slot--;
            }
            return slot;
        }
    }
}
