package io.millrace.acceptance.architecture;

import static io.millrace.acceptance.architecture.Rule.BROKER_REACHES_CLOCK_THREADS_AND_FILES_ONLY_THROUGH_ITS_SEAMS;
import static io.millrace.acceptance.architecture.Rule.BROKER_USES_ONLY_THE_SPI_AND_THE_KERNEL;
import static io.millrace.acceptance.architecture.Rule.CONSUMER_USES_ONLY_THE_SPI_AND_THE_KERNEL;
import static io.millrace.acceptance.architecture.Rule.EVERY_CLASS_IS_IN_A_KNOWN_MODULE;
import static io.millrace.acceptance.architecture.Rule.KERNEL_USES_ONLY_THE_SPI_AND_ITSELF;
import static io.millrace.acceptance.architecture.Rule.NOTHING_USES_KAFKA;
import static io.millrace.acceptance.architecture.Rule.PACKAGES_FORM_NO_CYCLE;
import static io.millrace.acceptance.architecture.Rule.PLUGINS_DO_NOT_USE_EACH_OTHER;
import static io.millrace.acceptance.architecture.Rule.PLUGINS_USE_ONLY_THE_SPI;
import static io.millrace.acceptance.architecture.Rule.PRODUCER_USES_ONLY_THE_SPI_AND_THE_KERNEL;
import static io.millrace.acceptance.architecture.Rule.SPI_USES_ONLY_THE_JDK;
import static io.millrace.acceptance.architecture.Rule.STATE_MACHINES_HAVE_NO_CLOCK_THREAD_OR_IO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.millrace.acceptance.support.Javac;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that each rule rejects what it should, on classes that are compiled for the purpose. */
class RuleIT {
    /** A class in a package below {@code io.millrace}, with one statement. */
    record Fixture(String inPackage, String statement) {}

    private static final String CLOCK = "java.util.function.LongSupplier clock = System::nanoTime";
    private static final String THREAD = "new Thread(() -> {})";
    private static final String FILE = "java.nio.file.Files.size(null)";

    private static final Map<Rule, List<Fixture>> REJECTED = Map.ofEntries(
            Map.entry(EVERY_CLASS_IS_IN_A_KNOWN_MODULE, List.of(new Fixture("stray", ""))),
            Map.entry(SPI_USES_ONLY_THE_JDK, List.of(uses("spi", "core"), new Fixture("spi", "org.slf4j.MDC.clear()"))),
            Map.entry(
                    PLUGINS_USE_ONLY_THE_SPI,
                    List.of(uses("plugin.metadata.local", "core"), uses("plugin.metadata.local", "broker"))),
            Map.entry(
                    KERNEL_USES_ONLY_THE_SPI_AND_ITSELF,
                    List.of(uses("core", "broker"), uses("protocol", "plugin.metadata.local"))),
            Map.entry(
                    BROKER_USES_ONLY_THE_SPI_AND_THE_KERNEL,
                    List.of(uses("broker", "producer"), uses("broker", "plugin.metadata.local"))),
            Map.entry(PRODUCER_USES_ONLY_THE_SPI_AND_THE_KERNEL, List.of(uses("producer", "consumer"))),
            Map.entry(CONSUMER_USES_ONLY_THE_SPI_AND_THE_KERNEL, List.of(uses("consumer", "broker"))),
            Map.entry(PLUGINS_DO_NOT_USE_EACH_OTHER, List.of(uses("plugin.metadata.raft", "plugin.metadata.local"))),
            Map.entry(PACKAGES_FORM_NO_CYCLE, List.of(uses("broker.log", "broker"))),
            Map.entry(NOTHING_USES_KAFKA, List.of(new Fixture("cli", "org.apache.kafka.common.Uuid.randomUuid()"))),
            Map.entry(
                    STATE_MACHINES_HAVE_NO_CLOCK_THREAD_OR_IO,
                    List.of(
                            new Fixture("broker.controller.decision", CLOCK),
                            new Fixture("broker.group.state", THREAD),
                            new Fixture("consumer.state", FILE),
                            new Fixture("broker.group.state", "System.out.println()"),
                            new Fixture("broker.group.state", "new java.net.Socket()"),
                            uses("broker.partition.state", "broker.runtime"))),
            Map.entry(
                    BROKER_REACHES_CLOCK_THREADS_AND_FILES_ONLY_THROUGH_ITS_SEAMS,
                    Stream.of(
                                    CLOCK,
                                    THREAD,
                                    FILE,
                                    "System.currentTimeMillis()",
                                    "java.time.Instant.now()",
                                    "java.util.concurrent.Executors.newCachedThreadPool()",
                                    "java.util.concurrent.CompletableFuture.runAsync(() -> {})",
                                    "java.nio.channels.FileChannel.open(null)")
                            .map(statement -> new Fixture("broker.log", statement))
                            .toList()));

    /** Every rule accepts these, and a rejected fixture is added to them. */
    private static final List<Fixture> ACCEPTED = List.of(
            new Fixture("spi", ""),
            uses("core", "spi"),
            uses("plugin.metadata.local", "spi"),
            uses("producer", "core"),
            uses("consumer", "core"),
            uses("cli", "broker"),
            uses("broker", "broker.log"),
            new Fixture("broker", FILE),
            new Fixture("broker.runtime", CLOCK + ";" + THREAD),
            new Fixture("broker.log", "java.util.concurrent.CompletableFuture.runAsync(() -> {}, Runnable::run)"),
            new Fixture("broker.partition.state", "java.time.Duration.ofNanos(1)"));

    @TempDir
    private Path folder;

    static Stream<Arguments> rejected() {
        return Stream.of(Rule.values())
                .flatMap(rule -> REJECTED.get(rule).stream().map(fixture -> arguments(rule, fixture)));
    }

    @ParameterizedTest
    @MethodSource("rejected")
    void rejects(Rule rule, Fixture fixture) throws IOException {
        JavaClasses classes =
                compile(Stream.concat(ACCEPTED.stream(), Stream.of(fixture)).toList());

        assertThatThrownBy(() -> rule.check(classes))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("io.millrace." + fixture.inPackage());
    }

    @Test
    void everyRuleAcceptsWhatTheDesignAllows() throws IOException {
        JavaClasses classes = compile(ACCEPTED);

        assertThat(Rule.values()).allSatisfy(rule -> rule.check(classes));
    }

    private static Fixture uses(String inPackage, String usedPackage) {
        return new Fixture(inPackage, "new io.millrace." + usedPackage + ".Fixture()");
    }

    private JavaClasses compile(List<Fixture> fixtures) throws IOException {
        Map<String, String> statementsByPackage = fixtures.stream()
                .collect(Collectors.groupingBy(
                        Fixture::inPackage, Collectors.mapping(Fixture::statement, Collectors.joining(";"))));
        for (var entry : statementsByPackage.entrySet()) {
            Files.writeString(
                    Files.createDirectory(folder.resolve(entry.getKey())).resolve("Fixture.java"),
                    "package io.millrace.%s; public class Fixture { void run() throws Exception { %s; } }"
                            .formatted(entry.getKey(), entry.getValue()));
        }
        Path classes = folder.resolve("classes");
        Javac.compile(folder, List.of(jarOf(Uuid.class), jarOf(org.slf4j.MDC.class)), classes);
        return new ClassFileImporter().importPath(classes);
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
