package io.millrace.codegen;

import static io.millrace.codegen.VersionedCode.compact;
import static io.millrace.codegen.VersionedCode.either;
import static io.millrace.codegen.VersionedCode.onlyIn;
import static io.millrace.codegen.VersionedCode.statement;

import com.palantir.javapoet.CodeBlock;
import io.millrace.codegen.FieldType.ArrayOf;
import io.millrace.codegen.FieldType.Scalar;
import java.util.List;

/** The body of a struct's {@code write} method. */
record WriteCode(MessageSpec spec, JavaTypes types) {
    CodeBlock of(Struct struct) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (Field field : struct.untaggedFields()) {
            code.add(onlyIn(field.versions(), spec.versions(), field(field)));
        }
        return code.add(onlyIn(spec.flexibleVersions(), spec.versions(), taggedFields(struct.taggedFields())))
                .build();
    }

    private CodeBlock taggedFields(List<Field> fields) {
        if (fields.isEmpty()) {
            return statement("out.writeUnsignedVarint(0)");
        }
        Versions flexible = spec.flexibleVersions().intersect(spec.versions());
        CodeBlock.Builder code = CodeBlock.builder();
        for (Field field : fields) {
            String inVersion =
                    field.versions().covers(flexible) ? "" : field.versions().conditionWithin(flexible) + " && ";
            code.addStatement("boolean $LIsSet = $L$L", field.name(), inVersion, differsFromDefault(field));
        }
        CodeBlock count = fields.stream()
                .map(field -> CodeBlock.of("($LIsSet ? 1 : 0)", field.name()))
                .collect(CodeBlock.joining(" +$W"));
        code.addStatement("out.writeUnsignedVarint($L)", count);
        for (Field field : fields) {
            code.beginControlFlow("if ($LIsSet)", field.name())
                    .addStatement("int start = out.beginTaggedField($L)", field.tag())
                    .add(field(field))
                    .addStatement("out.endTaggedField(start)")
                    .endControlFlow();
        }
        return code.build();
    }

    private CodeBlock differsFromDefault(Field field) {
        CodeBlock value = stored(field);
        if (field.type() instanceof ArrayOf && !field.isNullable()) {
            return CodeBlock.of("!$L.isEmpty()", value);
        }
        CodeBlock differs = types.differ(field.type(), value, types.defaultOf(field));
        return field.isLazy() ? CodeBlock.of("$L != null && $L", value, differs) : differs;
    }

    private CodeBlock field(Field field) {
        if (!field.isNullable()) {
            return present(field, stored(field));
        }
        CodeBlock emptyForNull = CodeBlock.builder()
                .addStatement(
                        "$1T $2LValue = $3L == null ? $4L : $3L",
                        types.of(field.type()),
                        field.name(),
                        stored(field),
                        types.emptyValue(field.type()))
                .add(present(field, CodeBlock.of("$LValue", field.name())))
                .build();
        return either(field.nullableVersions(), field.versions(), nullable(field), emptyForNull);
    }

    private CodeBlock nullable(Field field) {
        CodeBlock value = stored(field);
        if (field.type() instanceof Scalar scalar) {
            return statement("out.writeNullable$L($L, $L)", scalar.methodSuffix(), value, compact(field));
        }
        CodeBlock.Builder code = CodeBlock.builder();
        if (field.type() instanceof ArrayOf) {
            code.beginControlFlow("if ($L == null)", value)
                    .addStatement("out.writeArrayLength(-1, $L)", compact(field))
                    .nextControlFlow("else");
        } else {
            code.addStatement("out.writePresence($L != null)", value).beginControlFlow("if ($L != null)", value);
        }
        return code.add(present(field, value)).endControlFlow().build();
    }

    private CodeBlock present(Field field, CodeBlock value) {
        if (!(field.type() instanceof ArrayOf array)) {
            return single(field, value);
        }
        return CodeBlock.builder()
                .addStatement("out.writeArrayLength($L.size(), $L)", value, compact(field))
                .beginControlFlow("if (!$L.isEmpty())", value) // Most arrays are empty: spare them an iterator.
                .beginControlFlow("for ($T element : $L)", types.of(array.element()), value)
                .add(single(field, CodeBlock.of("element")))
                .endControlFlow()
                .endControlFlow()
                .build();
    }

    private static CodeBlock single(Field field, CodeBlock value) {
        if (!(field.type().element() instanceof Scalar scalar)) {
            return statement("$L.write(out, version)", value);
        }
        String lengthForm = scalar.hasLengthPrefix() ? ", " + compact(field) : "";
        return statement("out.write$L($L$L)", scalar.methodSuffix(), value, lengthForm);
    }

    private static CodeBlock stored(Field field) {
        return CodeBlock.of("this.$L", field.name());
    }
}
