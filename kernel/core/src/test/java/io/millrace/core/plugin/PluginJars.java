package io.millrace.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds real jars from source text, so that their classes exist nowhere on the tests' class path. */
record PluginJars(Path scratch) {
    static final String SERVICE_FILE = "META-INF/services/io.millrace.spi.Plugin";

    /** The files of a plugin with one store, whose opener throws the value of an expression for the test to see. */
    static Map<String, String> storePlugin(String name, String spiVersion, String expression) {
        String source = """
                package example;
                import io.millrace.spi.extension.*;
                import io.millrace.spi.metadata.*;
                import java.util.List;

                public class Example implements io.millrace.spi.Plugin, MetadataStoreFactory {
                    public int spiVersion() { return %s; }
                    public List<MetadataStoreFactory> metadataStores() { return List.of(this); }
                    public String name() { return "%s"; }
                    public Opener configure(PluginSettings settings) {
                        String greeting = settings.string("greeting");
                        return context -> { throw new java.io.IOException("" + %s); };
                    }
                }
                """.formatted(spiVersion, name, expression);
        return Map.of(
                "example/Example.java",
                source,
                SERVICE_FILE,
                "example.Example",
                "reference.conf",
                "millrace.metadata." + name + ".greeting = hello");
    }

    /** Compiles against the other jars of the same folder first, and then the host. */
    void build(Path jar, Map<String, String> files) throws IOException {
        Path content = Files.createTempDirectory(scratch, "jar");
        Files.createDirectories(jar.getParent());
        List<String> classPath = new ArrayList<>();
        try (var siblings = Files.list(jar.getParent())) {
            siblings.forEach(sibling -> classPath.add(sibling.toString()));
        }
        classPath.add(System.getProperty("java.class.path"));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = content.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
            if (file.getKey().endsWith(".java")) {
                run("javac", "-proc:none", "-cp", String.join(File.pathSeparator, classPath), path.toString());
            }
        }
        run("jar", "--create", "--file", jar.toString(), "-C", content.toString(), ".");
    }

    private static void run(String tool, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        int status = ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments);
        assertThat(status).as("%s", output).isZero();
    }
}
