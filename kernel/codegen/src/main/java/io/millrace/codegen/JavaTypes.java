package io.millrace.codegen;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.millrace.codegen.FieldType.ArrayOf;
import io.millrace.codegen.FieldType.Scalar;
import io.millrace.codegen.FieldType.StructRef;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** How the field types of one message look in Java. */
record JavaTypes(ClassName message) {
    static final ClassName MESSAGE = runtime("Message");
    static final ClassName MESSAGE_TEXT = runtime("MessageText");
    static final ClassName WIRE_READER = runtime("WireReader");
    static final ClassName WIRE_WRITER = runtime("WireWriter");

    private static final ClassName DEFAULTS = runtime("Defaults");
    private static final ClassName RECORDS = runtime("Records");
    private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(
                    ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    private static ClassName runtime(String name) {
        return ClassName.get("io.millrace.protocol", name);
    }

    static TypeName nullable(TypeName type) {
        return type.annotated(NULLABLE);
    }

    TypeName of(Field field) {
        return field.isNullable() ? nullable(of(field.type())) : of(field.type());
    }

    TypeName of(FieldType type) {
        if (type instanceof StructRef struct) {
            return message.nestedClass(struct.name());
        }
        if (type instanceof ArrayOf array) {
            return ParameterizedTypeName.get(
                    ClassName.get(List.class), of(array.element()).box());
        }
        return switch ((Scalar) type) {
            case BOOL -> TypeName.BOOLEAN;
            case INT8 -> TypeName.BYTE;
            case INT16 -> TypeName.SHORT;
            case UINT16, INT32 -> TypeName.INT;
            case INT64 -> TypeName.LONG;
            case FLOAT64 -> TypeName.DOUBLE;
            case UUID -> ClassName.get(UUID.class);
            case STRING -> ClassName.get(String.class);
            case BYTES -> ArrayTypeName.of(TypeName.BYTE);
            case RECORDS -> RECORDS;
        };
    }

    CodeBlock defaultOf(Field field) {
        return Objects.requireNonNullElseGet(field.statedDefault(), () -> emptyValue(field.type()));
    }

    CodeBlock emptyValue(FieldType type) {
        if (type instanceof StructRef) {
            return CodeBlock.of("new $T()", of(type));
        }
        if (type instanceof ArrayOf) {
            return CodeBlock.of("$T.of()", List.class);
        }
        return switch ((Scalar) type) {
            case BOOL -> CodeBlock.of("false");
            case INT8, INT16, UINT16, INT32, INT64, FLOAT64 -> CodeBlock.of("0");
            case UUID -> CodeBlock.of("$T.ZERO_UUID", DEFAULTS);
            case STRING -> CodeBlock.of("$S", "");
            case BYTES -> CodeBlock.of("$T.NO_BYTES", DEFAULTS);
            case RECORDS -> CodeBlock.of("$T.EMPTY", RECORDS);
        };
    }

    /** An expression that is true if two values of a type differ. */
    CodeBlock differ(FieldType type, CodeBlock left, CodeBlock right) {
        if (type == Scalar.FLOAT64) {
            return CodeBlock.of("$T.compare($L, $L) != 0", Double.class, left, right);
        }
        if (of(type).isPrimitive()) {
            return CodeBlock.of("$L != $L", left, right);
        }
        return CodeBlock.of("!$T.equals($L, $L)", type == Scalar.BYTES ? Arrays.class : Objects.class, left, right);
    }
}
