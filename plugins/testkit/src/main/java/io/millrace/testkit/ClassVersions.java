package io.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles versions of the class {@code shop.Item}, each into a class loader of its own. */
final class ClassVersions {
    private ClassVersions() {}

    static Class<?> compile(Path parent, String source) throws IOException, ClassNotFoundException {
        Path folder = Files.createTempDirectory(parent, "version");
        Path file = Files.writeString(folder.resolve("Item.java"), "package shop; import java.util.*; " + source);
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", folder.toString(), file.toString());
        assertThat(status).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, ClassLoader.getSystemClassLoader())
                .loadClass("shop.Item");
    }
}
