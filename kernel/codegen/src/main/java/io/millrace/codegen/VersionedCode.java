package io.millrace.codegen;

import com.palantir.javapoet.CodeBlock;

/** Branches on {@code version}, leaving out every test whose outcome is known while generating. */
final class VersionedCode {
    private static final CodeBlock NOTHING = CodeBlock.of("");

    private VersionedCode() {}

    static CodeBlock onlyIn(Versions wanted, Versions known, CodeBlock statements) {
        return either(wanted, known, statements, NOTHING);
    }

    static CodeBlock either(Versions wanted, Versions known, CodeBlock inside, CodeBlock outside) {
        if (wanted.covers(known)) {
            return inside;
        }
        if (wanted.intersect(known).isEmpty()) {
            return outside;
        }
        CodeBlock.Builder code = CodeBlock.builder()
                .beginControlFlow("if ($L)", wanted.conditionWithin(known))
                .add(inside);
        if (!outside.isEmpty()) {
            code.nextControlFlow("else").add(outside);
        }
        return code.endControlFlow().build();
    }

    /** The expression that says whether a field's length is a varint. */
    static String compact(Field field) {
        return field.compactVersions().conditionWithin(field.versions());
    }

    static CodeBlock statement(String format, Object... arguments) {
        return CodeBlock.builder().addStatement(format, arguments).build();
    }
}
