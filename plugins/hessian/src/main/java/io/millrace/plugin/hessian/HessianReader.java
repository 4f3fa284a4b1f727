package io.millrace.plugin.hessian;

import com.alibaba.com.caucho.hessian.io.AbstractDeserializer;
import com.alibaba.com.caucho.hessian.io.AbstractHessianInput;
import com.alibaba.com.caucho.hessian.io.Deserializer;
import com.alibaba.com.caucho.hessian.io.Hessian2Input;
import com.alibaba.com.caucho.hessian.io.SerializerFactory;
import io.millrace.spi.objects.AllowedClasses;
import io.millrace.spi.objects.Declared;
import io.millrace.spi.objects.Limits;
import io.millrace.spi.objects.Shape;
import io.millrace.spi.serializer.SerializationException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets the library parse, but makes every object itself, since the library's own readers load any class and trust any
 * length. Within a field that the reader's class lacks, it makes none. Used by one thread at a time.
 */
final class HessianReader extends Hessian2Input {
    private static final int MAX_DEFINITIONS = 512; // The library recurses for each one in a row.
    private static final int MAX_FIELDS = 4096;
    private static final int UNTIL_END_MARK = -1;

    private final TypeNames types;
    private final Nesting nesting;
    private int skipDepth;

    HessianReader(TypeNames types, Limits limits) {
        super(null);
        this.types = types;
        this.nesting = new Nesting(limits);
        _refs = new BackReferences();
        setSerializerFactory(new Factory());
    }

    @Nullable
    Object read(byte[] array, int from, int length) throws IOException {
        var source = new Source(array, from, length);
        init(source);
        nesting.restart(length);
        Object value = readObject();
        source.expectEnd();
        if (read() >= 0) {
            throw new SerializationException("more bytes follow the end of the value.");
        }
        nesting.restart(0);
        init(null);
        return value;
    }

    // The library would read on, to describe what it found instead.
    @Override
    protected IOException expect(String expected, int code) {
        return error("expected " + expected + " at " + codeName(code));
    }

    private @Nullable Object readPart() throws IOException {
        Object value = readObject();
        nesting.count(value);
        return value;
    }

    // The list grows with what is really there, whatever length is declared.
    @SuppressWarnings("NonApiType")
    private ArrayList<Object> readAll(int length) throws IOException {
        var contents = new ArrayList<>();
        while (length == UNTIL_END_MARK ? !isEnd() : contents.size() < length) {
            contents.add(readPart());
        }
        if (length == UNTIL_END_MARK) {
            readEnd();
        }
        return contents;
    }

    private @Nullable Object readSequence(@Nullable String name, boolean isMap, int length) throws IOException {
        Nesting.Part part = nesting.begin();
        var contents = readAll(length);
        if (skipDepth > 0) {
            return nesting.finish(part, null);
        }
        if (!isMap && name != null && name.startsWith("[")) {
            return nesting.finish(part, toArray(name, contents));
        }
        return nesting.finish(part, types.container(name, isMap).build(contents));
    }

    private Object toArray(String name, List<Object> contents) {
        Class<?> component = types.componentOf(name);
        Declared declared = Declared.of(component, "an element of an array");
        Object array = Array.newInstance(component, contents.size());
        for (int i = 0; i < contents.size(); i++) {
            Array.set(array, i, declared.fit(contents.get(i)));
        }
        return array;
    }

    private @Nullable Object readFields(@Nullable String name, @Nullable Form form, Object[] slotOfField)
            throws IOException {
        Nesting.Part part = nesting.begin();
        if (skipDepth > 0) {
            readAll(slotOfField.length);
            return nesting.finish(part, null);
        } else if (form == null) {
            throw AllowedClasses.refusal("the class " + name);
        }
        Shape shape = form.shape();
        Object[] values = shape.newValues();
        for (Object field : slotOfField) {
            int slot = (Integer) field;
            if (slot < 0) {
                skipDepth++;
                readPart();
                skipDepth--;
            } else {
                shape.put(values, slot, readPart());
            }
        }
        return nesting.finish(part, shape.build(values));
    }

    /** The library looks a back reference up in this list. */
    private final class BackReferences extends ArrayList<Object> {
        private static final long serialVersionUID = 1;

        @Override
        public @Nullable Object get(int reference) {
            return skipDepth > 0 ? null : nesting.follow(reference);
        }
    }

    private final class Factory extends SerializerFactory {
        Factory() {
            super(HessianReader.class.getClassLoader());
        }

        @Override
        public Deserializer getDeserializer(@Nullable String name) {
            return new Typed(name);
        }

        // Asked only for a map that has no type name.
        @Override
        @SuppressWarnings("rawtypes")
        public Deserializer getDeserializer(Class type) {
            return new Typed(null);
        }
    }

    /** Reads whatever carries one type name. */
    private final class Typed extends AbstractDeserializer {
        private final @Nullable String name;
        private @Nullable Form form;

        Typed(@Nullable String name) {
            this.name = name;
        }

        @Override
        public Object[] createFields(int count) {
            if (count > MAX_FIELDS || _classDefs.size() >= MAX_DEFINITIONS) {
                throw new SerializationException("it defines more than " + MAX_DEFINITIONS
                        + " classes, or one with more than " + MAX_FIELDS + " fields.");
            }
            form = name == null ? null : types.form(name);
            return new Object[count];
        }

        @Override
        public Object createField(String field) {
            return form == null ? -1 : form.slotOf(field);
        }

        @Override
        public @Nullable Object readObject(AbstractHessianInput in, Object[] slotOfField) throws IOException {
            return readFields(name, form, slotOfField);
        }

        @Override
        public @Nullable Object readList(AbstractHessianInput in, int unused) throws IOException {
            return readSequence(name, false, UNTIL_END_MARK);
        }

        @Override
        public @Nullable Object readLengthList(AbstractHessianInput in, int length) throws IOException {
            if (length < 0) {
                throw new SerializationException("a list declares a length of " + length + ".");
            }
            return readSequence(name, false, length);
        }

        @Override
        public @Nullable Object readMap(AbstractHessianInput in) throws IOException {
            return readSequence(name, true, UNTIL_END_MARK);
        }
    }
}
