package io.millrace.acceptance.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.MillraceOnly;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@MillraceOnly("reads the jars of the distribution")
class ShippedCodeIT {
    private static JavaClasses shipped;

    @BeforeAll
    static void importOurJars() throws IOException {
        shipped = new ClassFileImporter()
                .importLocations(Distribution.built().jars("millrace-").stream()
                        .map(jar -> Location.of(jar.toUri()))
                        .toList());
    }

    @Test
    void theRulesSeeEveryModule() {
        assertThat(List.of("spi", "core", "protocol", "plugin", "broker", "broker.controller.decision", "cli"))
                .allMatch(name -> shipped.containPackage("io.millrace." + name));
    }

    @ParameterizedTest
    @EnumSource
    void follows(Rule rule) {
        rule.check(shipped);
    }

    @Test
    void noJarHoldsAKafkaClass() throws IOException {
        assertThat(Distribution.built().jars("")).isNotEmpty().allSatisfy(path -> {
            try (var jar = new JarFile(path.toFile())) {
                assertThat(jar.stream().map(ZipEntry::getName))
                        .noneMatch(name -> name.startsWith("org/apache/kafka/") || name.startsWith("kafka/"));
            }
        });
    }
}
