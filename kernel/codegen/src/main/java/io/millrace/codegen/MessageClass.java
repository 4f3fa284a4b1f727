package io.millrace.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;

/** Puts together the class of one message, with a nested class for each of its structs. */
final class MessageClass {
    private final MessageSpec spec;
    private final ClassName name;
    private final JavaTypes types;

    MessageClass(String javaPackage, MessageSpec spec) {
        this.spec = spec;
        this.name = ClassName.get(javaPackage, spec.name());
        this.types = new JavaTypes(name);
    }

    TypeSpec build() {
        TypeSpec.Builder type = structClass(name, spec.body())
                .addJavadoc("Versions $L. Mutable, and owned by one thread at a time.\n", spec.versions());
        switch (spec.kind()) {
            case REQUEST -> implementRequest(type);
            case RESPONSE -> type.addSuperinterface(name.peerClass("Response"));
            case HEADER, DATA ->
                type.addSuperinterface(JavaTypes.MESSAGE)
                        .addField(FieldSpec.builder(TypeName.SHORT, "HIGHEST_VERSION", PUBLIC, STATIC, FINAL)
                                .initializer("$L", spec.versions().highest())
                                .build());
        }
        for (Struct struct : spec.nestedStructs()) {
            type.addType(structClass(name.nestedClass(struct.name()), struct)
                    .addModifiers(STATIC)
                    .build());
        }
        return type.build();
    }

    private void implementRequest(TypeSpec.Builder type) {
        ClassName apiKey = name.peerClass(ApiKeyEnum.NAME);
        type.addSuperinterface(ParameterizedTypeName.get(
                        name.peerClass("Request"), name.peerClass(spec.apiName() + "Response")))
                .addMethod(MethodSpec.methodBuilder("apiKey")
                        .addAnnotation(Override.class)
                        .addModifiers(PUBLIC)
                        .returns(apiKey)
                        .addStatement("return $T.$L", apiKey, Api.constantName(spec))
                        .build());
    }

    private TypeSpec.Builder structClass(ClassName className, Struct struct) {
        TypeSpec.Builder type = TypeSpec.classBuilder(className).addModifiers(PUBLIC, FINAL);
        for (Field field : struct.fields()) {
            type.addField(storage(field)).addMethod(getter(field)).addMethod(setter(className, field));
        }
        MethodSpec.Builder read = MethodSpec.methodBuilder("read")
                .returns(className)
                .addParameter(JavaTypes.WIRE_READER, "in")
                .addParameter(TypeName.SHORT, "version");
        MethodSpec.Builder write = MethodSpec.methodBuilder("write")
                .addParameter(JavaTypes.WIRE_WRITER, "out")
                .addParameter(TypeName.SHORT, "version");
        if (className.equals(name)) {
            checkVersion(read.addModifiers(PUBLIC, STATIC), JavaTypes.WIRE_READER);
            checkVersion(write.addAnnotation(Override.class).addModifiers(PUBLIC), JavaTypes.WIRE_WRITER);
        } else {
            read.addModifiers(PRIVATE, STATIC);
            write.addModifiers(PRIVATE);
        }
        return type.addMethod(read.addCode(new ReadCode(spec, types).of(className, struct))
                        .build())
                .addMethod(write.addCode(new WriteCode(spec, types).of(struct)).build())
                .addMethods(new ObjectMethods(types, className, struct).all());
    }

    private void checkVersion(MethodSpec.Builder method, ClassName checker) {
        method.addStatement(
                "$T.checkVersion($S, version, $L, $L)",
                checker,
                spec.name(),
                spec.versions().lowest(),
                spec.versions().highest());
    }

    private FieldSpec storage(Field field) {
        if (field.isLazy()) {
            return FieldSpec.builder(JavaTypes.nullable(types.of(field)), field.name(), PRIVATE)
                    .build();
        }
        return FieldSpec.builder(types.of(field), field.name(), PRIVATE)
                .initializer(types.defaultOf(field))
                .build();
    }

    private MethodSpec getter(Field field) {
        MethodSpec.Builder getter = MethodSpec.methodBuilder(field.name())
                .addModifiers(PUBLIC)
                .returns(types.of(field))
                .addJavadoc("In versions $L.\n", field.versions());
        if (field.isLazy()) {
            getter.beginControlFlow("if (this.$L == null)", field.name())
                    .addStatement("this.$L = $L", field.name(), types.defaultOf(field))
                    .endControlFlow();
        }
        return getter.addStatement("return this.$L", field.name()).build();
    }

    private MethodSpec setter(ClassName owner, Field field) {
        return MethodSpec.methodBuilder(field.name())
                .addModifiers(PUBLIC)
                .returns(owner)
                .addParameter(types.of(field), field.name())
                .addStatement("this.$1L = $1L", field.name())
                .addStatement("return this")
                .build();
    }
}
