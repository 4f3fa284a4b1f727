package io.millrace.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.function.Function;

/** Puts together the enum of all APIs. It reaches messages through switches, so that each loads only when used. */
final class ApiKeyEnum {
    static final String NAME = "ApiKey";

    private static final int FIRST_PRIVATE_KEY = 10_000;
    private static final int API_VERSIONS_KEY = 18;

    private final ClassName name;
    private final List<Api> apis;

    ApiKeyEnum(String javaPackage, List<Api> apis) {
        this.name = ClassName.get(javaPackage, NAME);
        this.apis = apis;
    }

    TypeSpec build() {
        TypeSpec.Builder type = TypeSpec.enumBuilder(name)
                .addModifiers(PUBLIC)
                .addJavadoc("Every API that has a codec, whether or not a broker serves it.\n");
        apis.forEach(api -> addConstant(type, api.request()));
        addState(type);
        TypeName anyRequest =
                ParameterizedTypeName.get(name.peerClass("Request"), WildcardTypeName.subtypeOf(Object.class));
        return type.addMethod(byId())
                .addMethod(method("isPrivate", TypeName.BOOLEAN)
                        .addJavadoc("Whether only Millrace speaks this API.\n")
                        .addStatement("return id >= $L", FIRST_PRIVATE_KEY)
                        .build())
                .addMethod(versioned("hasVersion", TypeName.BOOLEAN)
                        .addStatement("return version >= lowestVersion && version <= highestVersion")
                        .build())
                .addMethod(versioned("requestHeaderVersion", TypeName.SHORT)
                        .addStatement("return (short) (version >= firstFlexibleVersion ? 2 : 1)")
                        .build())
                .addMethod(versioned("responseHeaderVersion", TypeName.SHORT)
                        .addComment("A client must be able to read ApiVersions before it knows any version.")
                        .addStatement(
                                "return (short) (version >= firstFlexibleVersion && id != $L ? 1 : 0)",
                                API_VERSIONS_KEY)
                        .build())
                .addMethod(reader("readRequest", anyRequest, Api::request))
                .addMethod(reader("readResponse", name.peerClass("Response"), Api::response))
                .build();
    }

    private static void addConstant(TypeSpec.Builder type, MessageSpec request) {
        Versions flexible = request.flexibleVersions();
        type.addEnumConstant(
                Api.constantName(request),
                TypeSpec.anonymousClassBuilder(
                                "$L, $L, $L, $L",
                                request.apiKey(),
                                request.versions().lowest(),
                                request.versions().highest(),
                                flexible.isEmpty() ? Short.MAX_VALUE : flexible.lowest())
                        .build());
    }

    private static void addState(TypeSpec.Builder type) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        for (String field : List.of("id", "lowestVersion", "highestVersion", "firstFlexibleVersion")) {
            type.addField(TypeName.SHORT, field, PRIVATE, FINAL);
            constructor.addParameter(TypeName.INT, field).addStatement("this.$1L = (short) $1L", field);
        }
        type.addMethod(constructor.build());
        for (String field : List.of("id", "lowestVersion", "highestVersion")) {
            type.addMethod(method(field, TypeName.SHORT)
                    .addStatement("return $L", field)
                    .build());
        }
    }

    private MethodSpec byId() {
        return method("byId", JavaTypes.nullable(name))
                .addModifiers(STATIC)
                .addParameter(TypeName.INT, "id")
                .addCode(switchOnId(api -> CodeBlock.of("$L", Api.constantName(api.request())), "null"))
                .build();
    }

    private MethodSpec reader(String methodName, TypeName returnType, Function<Api, MessageSpec> message) {
        Function<Api, CodeBlock> read = api -> CodeBlock.of(
                "$T.read(in, version)", name.peerClass(message.apply(api).name()));
        return method(methodName, returnType)
                .addParameter(JavaTypes.WIRE_READER, "in")
                .addParameter(TypeName.SHORT, "version")
                .addCode(switchOnId(read, "throw new AssertionError(this)"))
                .build();
    }

    private CodeBlock switchOnId(Function<Api, CodeBlock> result, String otherwise) {
        CodeBlock.Builder code =
                CodeBlock.builder().add("return switch (id) {\n").indent();
        for (Api api : apis) {
            code.addStatement("case $L -> $L", api.request().apiKey(), result.apply(api));
        }
        return code.addStatement("default -> $L", otherwise)
                .unindent()
                .add("};\n")
                .build();
    }

    private static MethodSpec.Builder versioned(String methodName, TypeName returnType) {
        return method(methodName, returnType).addParameter(TypeName.SHORT, "version");
    }

    private static MethodSpec.Builder method(String methodName, TypeName returnType) {
        return MethodSpec.methodBuilder(methodName).addModifiers(PUBLIC).returns(returnType);
    }
}
