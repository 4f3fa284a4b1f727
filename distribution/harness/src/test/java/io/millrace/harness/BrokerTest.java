package io.millrace.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class BrokerTest {
    private static final int KILLED_BY_SIGKILL = 128 + 9;
    private static final int ENDED_BY_SIGTERM = 128 + 15;

    @TempDir
    Path folder;

    private BrokerSpec spec;

    @BeforeEach
    void install() throws IOException {
        spec = ScriptedBroker.installIn(folder).in(folder.resolve("my data"));
    }

    @Test
    void passesPortFolderSettingsAndJvmOptionsToTheLauncher() {
        try (Broker broker = spec.withSetting("log.sync", "os")
                .withJvmOptions(List.of("-Dcolour=green"))
                .start()) {
            broker.kill();

            assertThat(broker.stdout())
                    .startsWith("[start, --port, %d, --data-dir, %s, --set, log.sync=os] green"
                            .formatted(broker.port(), folder.resolve("my data")));
        }
    }

    @Test
    void waitsUntilAnAnswerListsABroker() {
        try (Broker broker = spec.start()) {
            broker.kill();

            assertThat(broker.stdout()).contains("answer " + (ScriptedBroker.EMPTY_ANSWERS + 1));
        }
    }

    @Test
    void stopGivesTheExitCodeAndKeepsTheLastWords() {
        try (Broker broker = spec.start()) {
            assertThat(broker.stop()).isEqualTo(ENDED_BY_SIGTERM);
            assertThat(broker.stderr()).contains("stopped cleanly");
        }
    }

    @Test
    void restartsOnTheSamePortAfterAKillThatRanNoHook() {
        try (Broker broker = spec.start()) {
            long firstPid = broker.pid();
            broker.kill();
            assertThat(broker.awaitExit()).isEqualTo(KILLED_BY_SIGKILL);
            assertThat(broker.stderr()).doesNotContain("stopped cleanly");

            broker.restart();

            assertThat(broker.pid()).isNotEqualTo(firstPid);
            assertThat(MetadataProbe.listsABroker(spec.port())).isTrue();
        }
    }

    @Test
    void aFailedStartShowsTheExitCodeAndTheOutput() {
        assertThatIllegalStateException()
                .isThrownBy(spec.withSetting("broken", "true")::start)
                .withMessageContainingAll("exited with code 2", "nothing reads 'broken'");
    }

    @Test
    void aBrokerDiesWithTheJvmThatStartedItEvenByKill9() throws IOException {
        Process owner = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName(),
                        folder.toString())
                .start();
        int port = Integer.parseInt(owner.inputReader().readLine());

        owner.destroyForcibly();

        await().atMost(Duration.ofMinutes(1)).until(() -> !MetadataProbe.listsABroker(port));
    }

    @Test
    @EnabledIfSystemProperty(named = "kafka.libs", matches = ".+")
    void kafkaAnswersOnAnEmptyFolderAndAgainAfterARestart() {
        try (Broker kafka = Product.kafka().in(folder.resolve("kafka")).start()) {
            assertThat(kafka.stop()).isEqualTo(ENDED_BY_SIGTERM);

            kafka.restart();

            assertThat(MetadataProbe.listsABroker(kafka.port())).isTrue();
        }
    }

    static final class Owner {
        private Owner() {}

        public static void main(String[] args) {
            Path home = Path.of(args[0]);
            Broker broker = Product.millrace(home).in(home.resolve("data")).start();
            System.out.println(broker.port());
            broker.awaitExit();
        }
    }
}
