package io.millrace.acceptance.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.File;
import java.io.PrintStream;
import java.time.InstantSource;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.regex.Pattern;

/** The ways for code to reach a clock, a thread or I/O. */
final class Effects {
    private static final Pattern DIRECT_MEMBERS = Pattern.compile(String.join(
            "|",
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)\\(\\)",
            "java\\.time\\.\\w+\\.(now|system\\w*)\\(.*",
            "java\\.util\\.Date\\.<init>\\(\\)",
            "java\\.lang\\.Thread\\.(<init>|start|sleep)\\(.*",
            "java\\.util\\.Timer\\..*",
            "java\\.util\\.concurrent\\.(Executors|\\w*ThreadPoolExecutor|ForkJoinPool)\\..*",
            "java\\.util\\.concurrent\\.CompletableFuture\\.(\\w+Async\\((?!.*Executor\\))|\\w+Timeout|delayedExecutor).*",
            "java\\.util\\..*\\.parallel(Stream)?\\(\\)",
            "java\\.nio\\.file\\.Files\\..*",
            "java\\.nio\\.channels\\.\\w*FileChannel\\.open\\(.*",
            "java\\.io\\.(RandomAccessFile|File(InputStream|OutputStream|Reader|Writer))\\.<init>.*"));

    /** Calls and method references that read the system clock, start a thread or open a file. */
    static final DescribedPredicate<JavaAccess<?>> DIRECT = DescribedPredicate.describe(
            "the system clock, a new thread or a file is used",
            access -> DIRECT_MEMBERS.matcher(access.getTarget().getFullName()).matches());

    /** Types that lead to any of those, or to other I/O, even if someone else supplies them. */
    static final DescribedPredicate<JavaClass> TYPES = resideInAnyPackage(
                    "io.millrace.broker.runtime..",
                    "io.millrace.spi.disk..",
                    "io.netty.channel..",
                    "java.net..",
                    "java.nio.channels..",
                    "java.nio.file..")
            .or(assignableTo(Thread.class))
            .or(assignableTo(Executor.class))
            .or(assignableTo(Future.class))
            .or(assignableTo(InstantSource.class))
            .or(assignableTo(PrintStream.class))
            .or(assignableTo(File.class))
            .or(assignableTo("io.millrace.spi.metadata.MetadataStore"));

    private Effects() {}
}
