package io.millrace.acceptance.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import java.util.stream.Stream;

/** The rules that shipped classes follow. A module is known by its package. */
enum Rule {
    /** Without this, a class could escape the other rules by its package name. */
    EVERY_CLASS_IS_IN_A_KNOWN_MODULE,
    SPI_USES_ONLY_THE_JDK,
    PLUGINS_USE_ONLY_THE_SPI,
    KERNEL_USES_ONLY_THE_SPI_AND_ITSELF,
    BROKER_USES_ONLY_THE_SPI_AND_THE_KERNEL,
    PRODUCER_USES_ONLY_THE_SPI_AND_THE_KERNEL,
    CONSUMER_USES_ONLY_THE_SPI_AND_THE_KERNEL,
    PLUGINS_DO_NOT_USE_EACH_OTHER,
    PACKAGES_FORM_NO_CYCLE,
    NOTHING_USES_KAFKA,
    STATE_MACHINES_HAVE_NO_CLOCK_THREAD_OR_IO,
    BROKER_REACHES_CLOCK_THREADS_AND_FILES_ONLY_THROUGH_ITS_SEAMS;

    private static final DescribedPredicate<JavaClass> SPI = ours("spi");
    private static final DescribedPredicate<JavaClass> KERNEL = ours("core", "protocol", "client");
    private static final DescribedPredicate<JavaClass> BROKER = ours("broker");
    private static final DescribedPredicate<JavaClass> PRODUCER = ours("producer");
    private static final DescribedPredicate<JavaClass> CONSUMER = ours("consumer");
    private static final DescribedPredicate<JavaClass> PLUGINS = ours("plugin");
    private static final DescribedPredicate<JavaClass> DISTRIBUTION = ours("cli", "console");
    private static final DescribedPredicate<JavaClass> LIBRARIES = resideOutsideOfPackages("io.millrace..");

    /** Passes for a module that has no classes. */
    void check(JavaClasses classes) {
        definition().allowEmptyShould(true).check(classes);
    }

    private ArchRule definition() {
        return switch (this) {
            case EVERY_CLASS_IS_IN_A_KNOWN_MODULE ->
                classes()
                        .should(ArchConditions.be(SPI.or(KERNEL)
                                .or(BROKER)
                                .or(PRODUCER)
                                .or(CONSUMER)
                                .or(PLUGINS)
                                .or(DISTRIBUTION)));
            case SPI_USES_ONLY_THE_JDK ->
                usesOnly(SPI, resideInAnyPackage("java..", "javax..", "com.sun.nio..", "org.jspecify.."));
            case PLUGINS_USE_ONLY_THE_SPI -> usesOnly(PLUGINS, LIBRARIES.or(SPI));
            case KERNEL_USES_ONLY_THE_SPI_AND_ITSELF -> usesOnly(KERNEL, LIBRARIES.or(SPI));
            case BROKER_USES_ONLY_THE_SPI_AND_THE_KERNEL ->
                usesOnly(BROKER, LIBRARIES.or(SPI).or(KERNEL));
            case PRODUCER_USES_ONLY_THE_SPI_AND_THE_KERNEL ->
                usesOnly(PRODUCER, LIBRARIES.or(SPI).or(KERNEL));
            case CONSUMER_USES_ONLY_THE_SPI_AND_THE_KERNEL ->
                usesOnly(CONSUMER, LIBRARIES.or(SPI).or(KERNEL));
            case PLUGINS_DO_NOT_USE_EACH_OTHER ->
                slices().matching("io.millrace.plugin.(*).(*)..").should().notDependOnEachOther();
            case PACKAGES_FORM_NO_CYCLE ->
                slices().matching("io.millrace.(**)").should().beFreeOfCycles();
            case NOTHING_USES_KAFKA ->
                noClasses().should().dependOnClassesThat().resideInAnyPackage("org.apache.kafka..");
            case STATE_MACHINES_HAVE_NO_CLOCK_THREAD_OR_IO ->
                noClasses()
                        .that()
                        .resideInAnyPackage("io.millrace.broker.controller.decision..", "io.millrace..state..")
                        .should()
                        .accessTargetWhere(Effects.DIRECT)
                        .orShould()
                        .dependOnClassesThat(Effects.TYPES);
            case BROKER_REACHES_CLOCK_THREADS_AND_FILES_ONLY_THROUGH_ITS_SEAMS ->
                noClasses()
                        .that(BROKER.and(resideOutsideOfPackages("io.millrace.broker", "io.millrace.broker.runtime..")))
                        .should()
                        .accessTargetWhere(Effects.DIRECT);
        };
    }

    private static ArchRule usesOnly(DescribedPredicate<JavaClass> module, DescribedPredicate<JavaClass> others) {
        return classes().that(module).should().onlyDependOnClassesThat(module.or(others));
    }

    private static DescribedPredicate<JavaClass> ours(String... packages) {
        return resideInAnyPackage(
                Stream.of(packages).map(name -> "io.millrace." + name + "..").toArray(String[]::new));
    }
}
