package io.millrace.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process whose output is kept and which dies with this JVM. Thread-safe. */
final class ChildProcess {
    /** How long a start or an exit may take on a busy machine before it counts as a hang. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The read ends when this JVM does, even by kill -9, which no shutdown hook would see. */
    private static final String WATCHDOG_SCRIPT = "trap '' HUP INT TERM; read -r _; kill -9 \"$1\"";

    private final long launchedAtNanos = System.nanoTime();
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final Process process;
    private final ProcessUsage usage;
    private final CompletableFuture<Void> ended;

    ChildProcess(ProcessBuilder command) throws IOException {
        process = command.start();
        Process watchdog = new ProcessBuilder("sh", "-c", WATCHDOG_SCRIPT, "watchdog", Long.toString(pid())).start();
        usage = new ProcessUsage(process.toHandle());
        ended = CompletableFuture.allOf(
                // At once, as the id is now free for another process.
                process.onExit().thenRun(watchdog::destroyForcibly),
                copy(process.getInputStream(), stdout),
                copy(process.getErrorStream(), stderr));
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - launchedAtNanos);
    }

    ProcessUsage usage() {
        return usage;
    }

    String stdout() {
        return stdout.toString(UTF_8);
    }

    String stderr() {
        return stderr.toString(UTF_8);
    }

    String output() {
        return stdout() + stderr();
    }

    // Signals go through the handle: Process.destroy also closes the pipes, which loses the last words.
    int terminate() {
        process.toHandle().destroy();
        return awaitExit();
    }

    void kill() {
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    int awaitExit() {
        boolean inTime = ended.thenApply(unused -> true)
                .completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (!inTime) {
            process.toHandle().destroyForcibly();
            throw new IllegalStateException("Process %d did not exit within %d s and was killed. Its output:%n%s"
                    .formatted(pid(), PATIENCE.toSeconds(), output()));
        }
        return process.exitValue();
    }

    private static CompletableFuture<Void> copy(InputStream from, ByteArrayOutputStream to) {
        Runnable copying = () -> {
            try (from) {
                from.transferTo(to);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        return CompletableFuture.runAsync(copying, task -> {
            Thread thread = new Thread(task, "child-output");
            thread.setDaemon(true);
            thread.start();
        });
    }
}
