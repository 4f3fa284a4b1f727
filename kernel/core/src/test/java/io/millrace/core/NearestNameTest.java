package io.millrace.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NearestNameTest {
    private static final List<String> NAMES = List.of("log.sync", "listen.port", "listen.host", "node.id", "os");

    @ParameterizedTest
    @CsvSource({
        "log.snyc, log.sync",
        "LOG_SYNC, log.sync",
        "listen.prt, listen.port",
        "listener.host, listen.host",
        "port, listen.port",
        "millrace.node.id, node.id",
        "so, os"
    })
    void findsWhatWasMeant(String typed, String meant) {
        assertThat(NearestName.to(typed, NAMES)).contains(meant);
    }

    @Test
    void offersNothingForAnUnrelatedName() {
        assertThat(NearestName.to("zookeeper", NAMES)).isEmpty();
        assertThat(NearestName.to("x".repeat(10_000_000), NAMES)).isEmpty();
        assertThat(NearestName.to("log.sync", List.of())).isEmpty();
    }

    @Test
    void breaksTiesAlphabetically() {
        assertThat(NearestName.to("cat", List.of("hat", "bat"))).contains("bat");
    }
}
