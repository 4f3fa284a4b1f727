package io.millrace.broker.log.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LeaderEpochsTest {
    private static final long LOG_END = 50;

    private final LeaderEpochs epochs = new LeaderEpochs(List.of());

    @BeforeEach
    void lead() {
        epochs.begin(2, 0);
        epochs.begin(3, 10);
        epochs.begin(5, 10);
        epochs.begin(8, 30);
    }

    @Test
    void f7AnswersWithTheHighestEpochNotAboveTheOneAskedFor() {
        assertThat(epochs.endOf(1, LOG_END)).isEqualTo(new EpochEnd(1, 0));
        assertThat(epochs.endOf(2, LOG_END)).isEqualTo(new EpochEnd(2, 10));
        assertThat(epochs.endOf(3, LOG_END)).isEqualTo(new EpochEnd(2, 10));
        assertThat(epochs.endOf(7, LOG_END)).isEqualTo(new EpochEnd(5, 30));
        assertThat(epochs.endOf(8, LOG_END)).isEqualTo(new EpochEnd(8, LOG_END));
        assertThat(epochs.endOf(9, LOG_END)).isEqualTo(EpochEnd.UNKNOWN);
        assertThat(epochs.endOf(-1, LOG_END)).isEqualTo(EpochEnd.UNKNOWN);
    }

    @Test
    void keepsTheEpochOfEveryOffsetThatRemains() {
        epochs.trimBefore(29);
        var restored = new LeaderEpochs(epochs.toStored());

        assertThat(restored.epochOf(28)).isEqualTo(LeaderEpochs.NONE);
        assertThat(restored.epochOf(29)).isEqualTo(5);
        assertThat(restored.epochOf(30)).isEqualTo(8);
        assertThat(restored.endOf(2, LOG_END)).isEqualTo(new EpochEnd(2, 29));
    }
}
