package io.millrace.codegen;

import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.SourceVersion;

/** Writes a Java class for each message spec, and an {@code ApiKey} enum if there are requests among them. */
public final class MessageGenerator {
    private MessageGenerator() {}

    /** Takes an output folder, a Java package and one or more spec folders. Throws, because it runs inside Maven. */
    public static void main(String... arguments) throws IOException {
        if (arguments.length < 3 || !SourceVersion.isName(arguments[1])) {
            throw new IllegalArgumentException(
                    "Expected OUTPUT_FOLDER JAVA_PACKAGE SPEC_FOLDER..., but got " + Arrays.toString(arguments));
        }
        String javaPackage = arguments[1];
        List<MessageSpec> specs =
                SpecFolders.load(Arrays.stream(arguments).skip(2).map(Path::of).toList());

        List<TypeSpec> types = new ArrayList<>();
        List<Api> apis = Api.pair(specs);
        if (!apis.isEmpty()) {
            types.add(new ApiKeyEnum(javaPackage, apis).build());
        }
        for (MessageSpec spec : specs) {
            types.add(new MessageClass(javaPackage, spec).build());
        }
        new SourceFolder(Path.of(arguments[0]), javaPackage).update(types);
    }
}
