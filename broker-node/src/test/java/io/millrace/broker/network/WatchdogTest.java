package io.millrace.broker.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.network.Watchdog.Verdict;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private final Watchdog watchdog = new Watchdog(new NetworkSettings(
            new InetSocketAddress(0), Optional.empty(), 1, 100, 100, Duration.ofSeconds(40), Duration.ofSeconds(100)));

    private Verdict after(int seconds, boolean awaitsRestOfFrame, boolean served) {
        Verdict verdict = watchdog.look(1, awaitsRestOfFrame, served);
        for (long passed = 0; passed < seconds; passed += watchdog.period().toSeconds()) {
            verdict = watchdog.look(1, awaitsRestOfFrame, served);
        }
        return verdict;
    }

    @Test
    void aHalfSentRequestHasItsDeadline() {
        assertThat(after(40, true, false)).isEqualTo(Verdict.ALIVE);
        assertThat(after(0, true, false)).isEqualTo(Verdict.STALLED_IN_REQUEST);
        assertThat(watchdog.look(2, true, false)).isEqualTo(Verdict.ALIVE);
    }

    @Test
    void onlyAClientThatWaitsForNothingIsIdle() {
        assertThat(after(1000, false, true)).isEqualTo(Verdict.ALIVE);
        assertThat(after(90, false, false)).isEqualTo(Verdict.ALIVE);
        assertThat(after(0, false, false)).isEqualTo(Verdict.IDLE);
    }
}
