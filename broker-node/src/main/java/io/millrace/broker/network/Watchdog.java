package io.millrace.broker.network;

import java.time.Duration;

/** Tells from periodic looks at a connection whether its client has stalled, so that requests need read no clock. */
final class Watchdog {
    /** What a look found. */
    enum Verdict {
        ALIVE,
        STALLED_IN_REQUEST,
        IDLE
    }

    private final NetworkSettings settings;
    private long lastFramesTaken = -1;
    private Duration inRequest = Duration.ZERO;
    private Duration idle = Duration.ZERO;

    Watchdog(NetworkSettings settings) {
        this.settings = settings;
    }

    Duration period() {
        Duration shorter = settings.requestDeadline().compareTo(settings.idleTimeout()) < 0
                ? settings.requestDeadline()
                : settings.idleTimeout();
        return shorter.dividedBy(4);
    }

    /** @param served whether the client is waiting for the broker */
    Verdict look(long framesTaken, boolean awaitsRestOfFrame, boolean served) {
        boolean moved = framesTaken != lastFramesTaken;
        lastFramesTaken = framesTaken;
        inRequest = moved || !awaitsRestOfFrame ? Duration.ZERO : inRequest.plus(period());
        idle = moved || served || awaitsRestOfFrame ? Duration.ZERO : idle.plus(period());
        if (inRequest.compareTo(settings.requestDeadline()) > 0) {
            return Verdict.STALLED_IN_REQUEST;
        }
        return idle.compareTo(settings.idleTimeout()) > 0 ? Verdict.IDLE : Verdict.ALIVE;
    }
}
