package io.millrace.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
    @Test
    void theMedianIsTheMiddleValueOrTheMeanOfTheMiddleTwo() {
        assertThat(samples(7.0).median()).isEqualTo(7);
        assertThat(samples(900.0, 1.0, 3.0, 2.0, 4.0).median()).isEqualTo(3);
        assertThat(samples(900.0, 1.0, 3.0, 2.0).median()).isEqualTo(2.5);
    }

    @Test
    void anAdvantageAboveOneMeansAHigherRateOrALowerCost() {
        Samples ours = samples(40.0);
        Samples theirs = samples(10.0);

        assertThat(Metric.rate("Writes", "MB/s").advantage(ours, theirs)).isEqualTo(4);
        assertThat(Metric.cost("Start", "ms").advantage(ours, theirs)).isEqualTo(0.25);
    }

    @Test
    void peaksAreComparedByTheirHighest() {
        assertThat(Metric.peak("Memory", "MB").advantage(samples(1.0, 1.0, 50.0), samples(90.0, 100.0, 90.0)))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0 | 0", "0.012345 | 0.0123", "2.5 | 2.5", "45.67 | 45.7", "999.9 | 1,000", "17456 | 17,500"})
    void figuresHaveThreeSignificantDigits(double value, String printed) {
        assertThat(Numbers.format(value)).isEqualTo(printed);
    }

    private static Samples samples(Double... values) {
        return new Samples(List.of(values));
    }
}
