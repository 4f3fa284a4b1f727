package io.millrace.codegen;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The folder of one generated package. Unchanged files are left alone, so that the compiler can skip them. */
record SourceFolder(Path sourceRoot, String javaPackage) {
    private static final String HEADING = "Generated from a message spec. Do not edit.";

    void update(List<TypeSpec> types) throws IOException {
        Path folder = Files.createDirectories(sourceRoot.resolve(javaPackage.replace('.', '/')));
        Set<Path> current = new HashSet<>();
        for (TypeSpec type : types) {
            Path file = folder.resolve(type.name() + ".java");
            String source = JavaFile.builder(javaPackage, type)
                    .addFileComment(HEADING)
                    .indent("    ")
                    .build()
                    .toString();
            if (!Files.exists(file) || !Files.readString(file).equals(source)) {
                Files.writeString(file, source);
            }
            current.add(file);
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (!current.contains(file) && isGenerated(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    private static boolean isGenerated(Path file) throws IOException {
        return file.toString().endsWith(".java") && Files.readString(file).startsWith("// " + HEADING);
    }
}
