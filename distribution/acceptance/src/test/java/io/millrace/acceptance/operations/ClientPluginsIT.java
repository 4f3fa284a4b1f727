package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.Javac;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MillraceOnly("reads the jars of the distribution")
class ClientPluginsIT {
    private static final Path SOURCE = Path.of(System.getProperty("acceptance.application"), "shop/EveryPlugin.java");

    private final Distribution distribution = Distribution.built();

    @TempDir
    private Path folder;

    @Test
    void shipsEachPluginOnceAndOnlyTheDefaultOnesInLib() throws IOException {
        for (String name : List.of("serializers", "partitioners")) {
            assertThat(distribution.jars("millrace-" + name)).singleElement().isIn(jarsIn("lib"));
        }
        for (String name : List.of("hessian", "interceptors", "json", "kryo", "protobuf")) {
            assertThat(distribution.jars("millrace-" + name)).singleElement().isIn(jarsIn("plugins/" + name));
            assertThat(distribution.home().resolve("plugins/" + name + "/client-only"))
                    .exists();
        }
    }

    @Test
    void z1EachIsFoundByNameAndWorksOnTheApplicationsClassesFromItsOwnFolderWithNoJvmFlag() throws Exception {
        // The application has a copy of Protobuf of its own, as any with generated classes does.
        List<Path> classPath = new ArrayList<>(jarsIn("lib"));
        classPath.addAll(distribution.jars("protobuf-java"));
        Javac.compile(SOURCE, classPath, folder);
        classPath.add(folder);

        Program program = Program.run(
                folder,
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                        "shop.EveryPlugin",
                        distribution.home().resolve("plugins").toString()));

        String order = "Order[id=00000000-0000-0001-0000-000000000002, days=[2024-02-29], price=19.90]";
        assertThat(program.assertSucceeded().stdout().lines())
                .containsExactly(
                        "string: text",
                        "bytes: byte[]",
                        "byte-buffer: HeapByteBuffer",
                        "short: 1",
                        "integer: 2",
                        "long: 3",
                        "float: 4.5",
                        "double: 5.5",
                        "boolean: true",
                        "void: null",
                        "uuid: 00000000-0000-0001-0000-000000000002",
                        "json: " + order,
                        "kryo: " + order,
                        "hessian: " + order,
                        "protobuf: seconds: 7",
                        "murmur2: 0",
                        "round-robin: 0",
                        "crc32: 0",
                        "consistent-hash: 0",
                        "audit: [] []",
                        "trace-context: [traceparent=(55 bytes)] [traceparent=(55 bytes)]");
    }

    private List<Path> jarsIn(String place) throws IOException {
        return distribution.jars("").stream()
                .filter(jar -> jar.startsWith(distribution.home().resolve(place)))
                .toList();
    }
}
