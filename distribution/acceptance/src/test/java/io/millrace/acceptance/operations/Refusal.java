package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Output;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Server;
import io.millrace.harness.Broker;
import io.millrace.harness.BrokerSpec;
import java.io.IOException;

/** Checks a start that must fail. */
final class Refusal {
    private Refusal() {}

    /** Returns what the process said on standard error. */
    static String of(BrokerSpec spec) {
        try (Broker refusing = spec.launch()) {
            Server.patiently().alias("the start is refused").until(() -> !refusing.isAlive());
            return check(refusing.awaitExit(), refusing.stdout(), refusing.stderr());
        }
    }

    static String of(Program ended) throws IOException {
        return check(ended.exitCode(), ended.stdout(), ended.stderr());
    }

    /** The refusal is a single line, which has all the words. */
    static void assertOneLine(BrokerSpec spec, String... words) {
        String said = of(spec);
        assertThat(said.lines()).hasSize(1);
        Output.assertOneLineSays(said, words);
    }

    private static String check(int exitCode, String stdout, String stderr) {
        assertThat(exitCode).as("exit code after: %s", stderr).isNotZero();
        Output.assertNoStackTrace(stdout + stderr);
        assertThat(stdout + stderr).doesNotContain("Exception");
        return stderr;
    }
}
