package io.millrace.codegen;

import com.palantir.javapoet.CodeBlock;
import io.millrace.codegen.FieldType.Scalar;
import org.jspecify.annotations.Nullable;

/** Checks the default that a spec gives a field, and writes it in Java. */
final class StatedDefault {
    static final CodeBlock NULL = CodeBlock.of("null");

    private StatedDefault() {}

    static @Nullable CodeBlock of(SpecNode field, FieldType type, boolean nullable) {
        if (!field.has("default")) {
            // Some clients take any error message but null, even an empty one, for a failure.
            return nullable && type == Scalar.STRING ? NULL : null;
        }
        String text = field.text("default");
        if (text.equals("null")) {
            field.require(nullable, "the default is null, but the field is never nullable. Add 'nullableVersions'.");
            return NULL;
        }
        try {
            if (type instanceof Scalar scalar) {
                return literal(scalar, text);
            }
        } catch (IllegalArgumentException e) {
            throw misfit(field, text);
        }
        throw misfit(field, text);
    }

    private static CodeBlock literal(Scalar type, String text) {
        return switch (type) {
            case BOOL -> valid(text.equals("true") || text.equals("false"), text);
            case INT8 -> CodeBlock.of("$L", Byte.decode(text));
            case INT16 -> CodeBlock.of("$L", Short.decode(text));
            case UINT16 -> valid(Integer.decode(text) >>> Short.SIZE == 0, Integer.decode(text));
            case INT32 -> CodeBlock.of("$L", Integer.decode(text));
            case INT64 -> CodeBlock.of("$LL", Long.decode(text));
            case FLOAT64 -> valid(Double.isFinite(Double.parseDouble(text)), Double.parseDouble(text));
            case STRING -> CodeBlock.of("$S", text);
            case UUID, BYTES, RECORDS -> throw new IllegalArgumentException();
        };
    }

    private static CodeBlock valid(boolean isValid, Object literal) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
        return CodeBlock.of("$L", literal);
    }

    private static SpecException misfit(SpecNode field, String text) {
        return field.error("'%s' is no default for %s. Change or remove it.".formatted(text, field.text("type")));
    }
}
