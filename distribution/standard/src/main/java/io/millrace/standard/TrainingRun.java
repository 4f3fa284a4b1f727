package io.millrace.standard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts, uses and stops a freshly assembled broker, ships the list of classes that it loaded, and archives them. */
public final class TrainingRun {
    private static final long TIME_LIMIT_SECONDS = 120;

    private final Path home;
    private final Path scratch;
    private final Path log;

    private TrainingRun(Path home, Path scratch) {
        this.home = home;
        this.scratch = scratch;
        this.log = scratch.resolve("stderr.txt");
    }

    /** Takes the distribution's folder and a folder to create, work in and remove. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        TrainingRun run = new TrainingRun(Path.of(arguments[0]), Files.createDirectories(Path.of(arguments[1])));
        run.exerciseBroker();
        run.shipClassList();
        run.awaitSuccess(run.start(run.launcher("wait", "--version").redirectOutput(Redirect.DISCARD)));
        run.removeScratch();
    }

    private void exerciseBroker() throws IOException, InterruptedException {
        ProcessBuilder command = launcher("off", "start", "--port", "0", "--data-dir", "data");
        command.environment().put("MILLRACE_OPTS", "-XX:DumpLoadedClassList=loaded.txt");
        Process broker = start(command);
        try {
            String ready = broker.inputReader(UTF_8).readLine();
            if (ready == null) {
                throw failure();
            }
            TrainingClient.writeAndRead(Integer.parseInt(ready.substring(ready.lastIndexOf(':') + 1)));
        } finally {
            broker.destroy();
        }
        awaitSuccess(broker);
    }

    /** Keeps the entries that every Java from 17 on understands: classes by name, and lambdas. */
    private void shipClassList() throws IOException {
        List<String> entries = Files.readAllLines(scratch.resolve("loaded.txt")).stream()
                .filter(line -> line.startsWith("@") ? line.startsWith("@lambda-") : !line.contains(" source: "))
                .map(line -> line.replaceFirst(" id: \\d+$", ""))
                .toList();
        Path folder = Files.createDirectories(home.resolve("lib/cds"));
        // Whatever the umask: the launcher takes no archive from a folder that others can write.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.write(folder.resolve("classes.txt"), entries);
    }

    private ProcessBuilder launcher(String archiveMode, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(home.resolve("bin/millrace").toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("MILLRACE_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("MILLRACE_CDS", archiveMode);
        return builder.directory(scratch.toFile()).redirectError(log.toFile());
    }

    private Process start(ProcessBuilder command) throws IOException {
        Process process = command.start();
        CompletableFuture.delayedExecutor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS).execute(process::destroyForcibly);
        return process;
    }

    private void awaitSuccess(Process process) throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw failure();
        }
    }

    private IOException failure() throws IOException {
        return new IOException("The distribution does not run. It said:\n" + Files.readString(log));
    }

    private void removeScratch() throws IOException {
        try (Stream<Path> entries = Files.walk(scratch)) {
            for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(entry);
            }
        }
    }
}
