package io.millrace.plugin.json;

import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.type.TypeModifier;
import com.fasterxml.jackson.databind.type.TypeParser;
import com.fasterxml.jackson.datatype.jdk8.Jdk8TypeModifier;
import io.millrace.spi.objects.AllowedClasses;

/**
 * Jackson turns every class name in JSON into a class here: for a field of type {@code Class}, and under
 * {@code @JsonTypeInfo}. Thread-safe.
 */
final class AllowedTypes extends TypeFactory {
    private static final long serialVersionUID = 1;

    private final transient AllowedClasses allowed;

    AllowedTypes(AllowedClasses allowed) {
        // Adding a modifier later would make a plain factory again, so the one for Optional is given here.
        super(null, new TypeParser(null), new TypeModifier[] {new Jdk8TypeModifier()}, null);
        this.allowed = allowed;
    }

    @Override
    public Class<?> findClass(String name) {
        Class<?> type = allowed.named(name);
        if (type == null) {
            throw AllowedClasses.refusal("the class " + name);
        }
        return type;
    }
}
