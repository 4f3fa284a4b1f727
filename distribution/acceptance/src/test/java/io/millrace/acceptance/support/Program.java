package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a program that ran to its end left behind. */
public record Program(int exitCode, Path stdoutFile, String stderr) {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Runs a command in a folder, which also receives its output. */
    public static Program run(Path folder, List<String> command) throws IOException, InterruptedException {
        Path stdout = Files.createTempFile(folder, "stdout", null);
        Path stderr = Files.createTempFile(folder, "stderr", null);
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile())
                .start();
        try {
            process.getOutputStream().close();
            boolean ended = process.waitFor(Server.PATIENCE.multipliedBy(2).toSeconds(), TimeUnit.SECONDS);
            assertThat(ended)
                    .as("%s ends; it wrote: %s", command, Files.readString(stderr))
                    .isTrue();
            return new Program(process.exitValue(), stdout, Files.readString(stderr));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Whether the command exists and succeeds. */
    public static boolean works(Path folder, String... command) throws InterruptedException {
        try {
            return run(folder, List.of(command)).exitCode() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    public Program assertSucceeded() throws IOException {
        assertThat(exitCode).as("exit code; the program wrote: %s", stderr).isZero();
        return this;
    }

    public String stdout() throws IOException {
        return Files.readString(stdoutFile);
    }
}
