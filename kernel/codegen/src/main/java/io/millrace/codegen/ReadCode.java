package io.millrace.codegen;

import static io.millrace.codegen.VersionedCode.compact;
import static io.millrace.codegen.VersionedCode.either;
import static io.millrace.codegen.VersionedCode.onlyIn;
import static io.millrace.codegen.VersionedCode.statement;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.millrace.codegen.FieldType.ArrayOf;
import io.millrace.codegen.FieldType.Scalar;
import java.util.ArrayList;
import java.util.List;

/** The body of a struct's {@code read} method. */
record ReadCode(MessageSpec spec, JavaTypes types) {
    CodeBlock of(ClassName owner, Struct struct) {
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$1T message = new $1T()", owner);
        for (Field field : struct.untaggedFields()) {
            code.add(onlyIn(field.versions(), spec.versions(), field(field)));
        }
        return code.add(onlyIn(spec.flexibleVersions(), spec.versions(), taggedFields(struct.taggedFields())))
                .addStatement("return message")
                .build();
    }

    private CodeBlock taggedFields(List<Field> fields) {
        if (fields.isEmpty()) {
            return statement("in.skipTaggedFields()");
        }
        Versions flexible = spec.flexibleVersions().intersect(spec.versions());
        CodeBlock.Builder code = CodeBlock.builder()
                .beginControlFlow("for (int left = in.readUnsignedVarint(); left > 0; left--)")
                .addStatement("int tag = in.readUnsignedVarint()")
                .addStatement("int outerEnd = in.beginTaggedField()");
        for (Field field : fields) {
            code.beginControlFlow("if (tag == $L)", field.tag())
                    .add(onlyIn(field.versions(), flexible, field(field)))
                    .endControlFlow();
        }
        return code.addStatement("in.endTaggedField(outerEnd)").endControlFlow().build();
    }

    private CodeBlock field(Field field) {
        return either(field.nullableVersions(), field.versions(), assignment(field, true), assignment(field, false));
    }

    private CodeBlock assignment(Field field, boolean nullable) {
        if (field.type() instanceof ArrayOf) {
            return array(field, nullable);
        }
        return statement("message.$L = $L", field.name(), value(field, nullable));
    }

    private CodeBlock array(Field field, boolean nullable) {
        String count = field.name() + "Count";
        String list = field.name() + "List";
        CodeBlock.Builder code = CodeBlock.builder()
                .addStatement("int $L = in.read$LArrayLength($L)", count, nullable ? "Nullable" : "", compact(field))
                .beginControlFlow("if ($L > 0)", count)
                .addStatement("$T $L = new $T<>($L)", types.of(field.type()), list, ArrayList.class, count)
                .beginControlFlow("for (int i = 0; i < $L; i++)", count)
                .addStatement("$L.add($L)", list, value(field, false))
                .endControlFlow()
                .addStatement("message.$L = $L", field.name(), list);
        if (field.isNullable()) {
            code.nextControlFlow("else")
                    .addStatement("message.$L = $L < 0 ? null : $T.of()", field.name(), count, List.class);
        }
        return code.endControlFlow().build();
    }

    /** Reads the field's value, or one element if it is an array. */
    private CodeBlock value(Field field, boolean nullable) {
        FieldType type = field.type().element();
        if (type instanceof Scalar scalar) {
            return CodeBlock.of(
                    "in.read$L$L($L)",
                    nullable ? "Nullable" : "",
                    scalar.methodSuffix(),
                    scalar.hasLengthPrefix() ? compact(field) : "");
        }
        return CodeBlock.of(
                nullable ? "in.readPresence() ? $T.read(in, version) : null" : "$T.read(in, version)", types.of(type));
    }
}
