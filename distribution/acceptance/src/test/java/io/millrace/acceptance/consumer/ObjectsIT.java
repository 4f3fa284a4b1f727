package io.millrace.acceptance.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.Javac;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Topic;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.simple.SimpleServiceProvider;

/** An application with both clients and the distribution's plugins on its class path. */
class ObjectsIT extends ConsumerFixture {
    private static final Path SOURCE = Path.of(System.getProperty("acceptance.application"), "shop/EveryFormat.java");
    private static final String PARENT = "00-0123456789abcdef0123456789abcdef-0123456789abcdef-01";

    @Test
    void anObjectArrivesInEachFormatWithItsTraceAndIsAudited(@TempDir Path folder) throws Exception {
        Topic topic = server.createTopic(1);
        List<Path> classPath = new ArrayList<>(Distribution.built().jars(""));
        Javac.compile(SOURCE, classPath, folder);
        classPath.addAll(List.of(folder, locationOf(SimpleServiceProvider.class)));

        Program program = Program.run(
                folder,
                List.of(
                        Program.JAVA,
                        "-Dslf4j.provider=" + SimpleServiceProvider.class.getName(),
                        "-cp",
                        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                        "shop.EveryFormat",
                        server.address(),
                        topic.name(),
                        PARENT));

        assertThat(program.assertSucceeded().stdout().lines())
                .containsExactlyElementsOf(Stream.of("json", "kryo", "hessian", "protobuf")
                        .map(format -> format + " intact " + PARENT)
                        .toList());
        String place = " topic=\"" + topic.name() + "\" partition=0 offset=";
        for (int offset = 0; offset < 4; offset++) {
            assertThat(program.stderr())
                    .contains("sent" + place + offset, "received" + place + offset, "committed" + place + (offset + 1));
        }
        assertThat(program.stderr()).doesNotContain("19.90");
    }
}
