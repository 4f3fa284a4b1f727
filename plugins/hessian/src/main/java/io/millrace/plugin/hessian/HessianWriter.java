package io.millrace.plugin.hessian;

import static java.util.Objects.requireNonNull;

import com.alibaba.com.caucho.hessian.io.Hessian2Output;
import io.millrace.spi.objects.Container;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Slot;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes Hessian 2 without back references, and so that every type comes back. Used by one thread at a time. */
final class HessianWriter extends Hessian2Output {
    private static final long MINUS_ZERO_BITS = Double.doubleToRawLongBits(-0.0);

    @FunctionalInterface
    private interface ClassWriter {
        void write(Object value) throws IOException;
    }

    private final Map<Class<?>, ClassWriter> writers = new HashMap<>();
    private final Limits limits;
    private int depth;

    @SuppressWarnings("JavaUtilDate")
    HessianWriter(Limits limits) {
        this.limits = limits;
        writers.put(String.class, value -> writeString((String) value));
        writers.put(Boolean.class, value -> writeBoolean((Boolean) value));
        writers.put(Integer.class, value -> writeInt((Integer) value));
        writers.put(Long.class, value -> writeLong((Long) value));
        writers.put(Double.class, value -> writeDouble((Double) value));
        writers.put(Date.class, value -> writeUTCDate(((Date) value).getTime()));
        writers.put(byte[].class, value -> writeBytes((byte[]) value));
        JdkForms.ALL.forEach(form -> writers.put(form.shape().type(), value -> writeFields(form, value)));
    }

    void write(Object value, OutputStream out) throws IOException {
        init(out);
        writeObject(value);
        close();
    }

    @Override
    public void writeObject(@Nullable Object value) throws IOException {
        if (value == null) {
            writeNull();
            return;
        }
        ClassWriter writer = writers.get(value.getClass());
        if (writer == null) {
            writer = newWriter(value.getClass());
            writers.put(value.getClass(), writer);
        }
        writer.write(value);
    }

    // The library would write minus zero in the short form of zero.
    @Override
    public void writeDouble(double value) throws IOException {
        if (Double.doubleToRawLongBits(value) == MINUS_ZERO_BITS) {
            flushBuffer();
            _os.write(ByteBuffer.allocate(1 + Long.BYTES)
                    .put((byte) BC_DOUBLE)
                    .putLong(MINUS_ZERO_BITS)
                    .array());
        } else {
            super.writeDouble(value);
        }
    }

    private ClassWriter newWriter(Class<?> type) {
        if (ZoneId.class.isAssignableFrom(type)) {
            return requireNonNull(writers.get(ZoneId.class));
        } else if (type.isArray()) {
            String name = TypeNames.nameOfArray(type);
            return array -> writeArray(name, array);
        } else if (Container.isContainer(type)) {
            Container kind = Container.of(type);
            String name = kind == Container.ARRAY_LIST || kind == Container.HASH_MAP ? null : TypeNames.nameOf(kind);
            return container -> writeContainer(kind.isMap(), name, kind.takeApart(container));
        }
        boolean isConstantWithBody = Enum.class.isAssignableFrom(type) && !type.isEnum();
        Form form = Form.of(isConstantWithBody ? type.getSuperclass() : type);
        return value -> writeFields(form, value);
    }

    private void writeFields(Form form, Object owner) throws IOException {
        limits.checkDepth(++depth);
        List<Slot> slots = form.shape().slots();
        if (writeObjectBegin(form.name()) < 0) {
            writeClassFieldLength(slots.size());
            for (Slot slot : slots) {
                writeString(slot.name());
            }
            writeObjectBegin(form.name());
        }
        for (Slot slot : slots) {
            writeDeclared(slot.declared().boxed(), slot.valueIn(owner));
        }
        depth--;
    }

    private void writeArray(String name, Object array) throws IOException {
        limits.checkDepth(++depth);
        int length = Array.getLength(array);
        boolean isPrimitive = array.getClass().getComponentType().isPrimitive();
        writeListBegin(length, name);
        for (int i = 0; i < length; i++) {
            Object element = Array.get(array, i);
            writeDeclared(isPrimitive ? element.getClass() : Object.class, element);
        }
        depth--;
    }

    private void writeContainer(boolean isMap, @Nullable String name, Object[] contents) throws IOException {
        limits.checkDepth(++depth);
        if (isMap) {
            writeMapBegin(name);
        } else {
            writeListBegin(contents.length, name);
        }
        for (Object element : contents) {
            writeObject(element);
        }
        if (isMap) {
            writeMapEnd();
        }
        depth--;
    }

    /** Hessian has no byte, short, float or char. Where a declaration restores the type, the nearest one is enough. */
    private void writeDeclared(Class<?> declared, @Nullable Object value) throws IOException {
        if (value == null || value.getClass() != declared) {
            writeObject(value);
        } else if (value instanceof Byte || value instanceof Short) {
            writeInt(((Number) value).intValue());
        } else if (value instanceof Float number) {
            writeDouble(number);
        } else if (value instanceof Character) {
            writeString(value.toString());
        } else if (value instanceof char[] characters) {
            writeString(new String(characters));
        } else {
            writeObject(value);
        }
    }
}
