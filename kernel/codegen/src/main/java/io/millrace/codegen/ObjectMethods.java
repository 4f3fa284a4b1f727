package io.millrace.codegen;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.millrace.codegen.FieldType.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The {@code equals}, {@code hashCode} and {@code toString} of one struct. */
record ObjectMethods(JavaTypes types, ClassName owner, Struct struct) {
    List<MethodSpec> all() {
        return List.of(equalsMethod(), hashCodeMethod(), toStringMethod());
    }

    private MethodSpec equalsMethod() {
        MethodSpec.Builder method = overriding("equals", boolean.class)
                .addParameter(JavaTypes.nullable(ClassName.OBJECT), "other")
                .addStatement("if (!(other instanceof $T that)) return false", owner);
        for (Field field : struct.fields()) {
            method.addStatement(
                    "if ($L) return false", types.differ(field.type(), value("this", field), value("that", field)));
        }
        return method.addStatement("return true").build();
    }

    private MethodSpec hashCodeMethod() {
        CodeBlock values = struct.fields().stream()
                .map(field -> field.type() == Scalar.BYTES
                        ? CodeBlock.of("$T.hashCode($L)", Arrays.class, value("this", field))
                        : value("this", field))
                .collect(CodeBlock.joining(",$W"));
        return overriding("hashCode", int.class)
                .addStatement("return $T.hash($L)", Objects.class, values)
                .build();
    }

    private MethodSpec toStringMethod() {
        CodeBlock.Builder text = CodeBlock.builder().add("new $T($S)", JavaTypes.MESSAGE_TEXT, struct.name());
        for (Field field : struct.fields()) {
            text.add("\n.add($S, $L)", field.name(), value("this", field));
        }
        return overriding("toString", String.class)
                .addStatement("return $L\n.toString()", text.build())
                .build();
    }

    private static CodeBlock value(String instance, Field field) {
        return CodeBlock.of(field.isLazy() ? "$L.$L()" : "$L.$L", instance, field.name());
    }

    private static MethodSpec.Builder overriding(String name, Class<?> returnType) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(returnType);
    }
}
