package io.millrace.acceptance.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** An assembled distribution of Millrace. */
public record Distribution(Path home) {
    public static Distribution built() {
        return new Distribution(Path.of(System.getProperty("millrace.home")));
    }

    /** A copy that a test may add plugins to. */
    public Distribution copyTo(Path target) throws IOException {
        try (Stream<Path> entries = Files.walk(home)) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, target.resolve(home.relativize(entry)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        return new Distribution(target);
    }

    public Program run(Path workingFolder, String... arguments) throws IOException, InterruptedException {
        return Program.run(
                workingFolder,
                Stream.concat(Stream.of(home.resolve("bin/millrace").toString()), Stream.of(arguments))
                        .toList());
    }

    /** Those in {@code lib} and those in {@code plugins}. */
    public List<Path> jars(String namePrefix) throws IOException {
        try (Stream<Path> entries = Files.walk(home)) {
            return entries.filter(entry -> entry.toString().endsWith(".jar"))
                    .filter(jar -> jar.getFileName().toString().startsWith(namePrefix))
                    .toList();
        }
    }
}
