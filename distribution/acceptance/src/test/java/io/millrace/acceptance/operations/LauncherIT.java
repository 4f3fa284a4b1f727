package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.Distribution;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Output;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MillraceOnly("runs bin/millrace")
class LauncherIT {
    private final Distribution distribution = Distribution.built();

    @TempDir
    private Path folder;

    @Test
    void printsItsVersionAndNothingElse() throws Exception {
        Program program = distribution.run(folder, "--version").assertSucceeded();

        assertThat(program.stdout().lines())
                .singleElement()
                .asString()
                .contains(System.getProperty("millrace.version"));
        assertThat(program.stderr()).isEmpty();
    }

    @Test
    void namesAnOptionThatItDoesNotKnow() throws Exception {
        assertThat(Refusal.of(distribution.run(folder, "start", "--prot", "1"))).contains("--prot", "--port");
    }

    @Test
    void exitsWith0OnSigtermWhileAFetchWaitsAndAFrameIsHalfSent() throws Exception {
        try (Server server = Server.start(folder);
                Connection fetching = server.connect();
                Connection stalled = server.connect()) {
            Topic topic = server.createTopic(1);
            fetching.send(Requests.waiting(Requests.fetch(topic, Requests.at(0, 0))));
            stalled.write(new byte[] {0, 0, 1, 0, 0});

            assertThat(server.process().stop()).isZero();
            Output.assertNoStackTrace(server.process().output());
            assertThat(server.process().output()).doesNotContain("WARN", "ERROR");
        }
    }

    @Test
    void listsEveryProblemOfTheSettingsWithItsPlaceAndTheNearestName() throws Exception {
        Path config = Files.writeString(folder.resolve("broker.conf"), """
                millrace {
                  listen.hots = "127.0.0.1"
                  node.id = first
                }
                """);
        Path dataDir = folder.resolve("data");

        String said = Refusal.of(distribution.run(
                folder,
                "start",
                "--port",
                "0",
                "--data-dir",
                dataDir.toString(),
                "--config",
                config.toString(),
                "--set",
                "log.sync=alwys",
                "--set",
                "security.allow-anonymus=true",
                "--set",
                "metadata.store=locl"));

        Output.assertOneLineSays(said, "broker.conf: 2", "listen.hots", "listen.host");
        Output.assertOneLineSays(said, "broker.conf: 3", "node.id", "first");
        Output.assertOneLineSays(said, "--set", "log.sync", "alwys", "always");
        Output.assertOneLineSays(said, "--set", "allow-anonymus", "security.allow-anonymous");
        Output.assertOneLineSays(said, "--set", "locl", "local");
        assertThat(dataDir).doesNotExist();
    }

    @Test
    void namesAConfigFileThatIsMissing() throws Exception {
        String said = Refusal.of(distribution.run(folder, "start", "--port", "0", "--config", "absent.conf"));

        Output.assertOneLineSays(said, "absent.conf");
    }

    @Test
    void keepsALineBreakInASettingFromForgingALine() {
        Refusal.assertOneLine(Server.spec(folder).withSetting("log.sync", "os\nforged"), "log.sync", "forged");
    }
}
