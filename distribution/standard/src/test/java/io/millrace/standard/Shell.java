package io.millrace.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs shell commands in a scratch folder that is also their home, with only the variables that a test gives. */
final class Shell {
    static final Path DISTRIBUTION = Path.of(System.getProperty("millrace.home"));
    static final String VERSION_LINE = "Millrace " + System.getProperty("millrace.version") + "\n";

    record Result(int status, String out, String err) {}

    final Map<String, String> variables = new HashMap<>();
    private final Path folder;

    Shell(Path folder) {
        this.folder = folder;
        variables.put("HOME", folder.toString());
        variables.put("PATH", System.getenv("PATH"));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("DISTRIBUTION", DISTRIBUTION.toString());
    }

    Result run(String command) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(command).isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** The standard output of a command that must succeed. */
    String output(String command) throws IOException, InterruptedException {
        Result result = run(command);
        assertThat(result.status()).as("%s: %s", command, result).isZero();
        return result.out();
    }

    /** Unpacks the tarball as the folder "my millrace". */
    void install() throws IOException, InterruptedException {
        output("tar xzf \"$DISTRIBUTION\"-*.tar.gz && mv millrace-* 'my millrace'");
    }

    void writeScript(String name, String body) throws IOException {
        Path script = folder.resolve(name);
        Files.createDirectories(script.getParent());
        Files.writeString(script, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
