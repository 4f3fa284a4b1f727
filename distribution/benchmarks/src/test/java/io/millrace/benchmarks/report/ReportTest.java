package io.millrace.benchmarks.report;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_OS;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.benchmarks.rig.Setup;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private static final Metric RATE = Metric.rate("Writes", "MB/s");
    private static final Metric CPU = Metric.cost("Writes", "s a GB");
    private static final List<Target> TARGETS =
            List.of(new Target(RATE, MILLRACE, KAFKA, 0.8).aimingAt(1), new Target(CPU, MILLRACE, KAFKA, 3));

    private final Results results = new Results();

    @Test
    void showsTargetsThenEveryFigureThenTheConditions() {
        add(KAFKA, RATE, 400, 500, 450);
        add(MILLRACE, RATE, 1200, 900, 800);
        add(KAFKA, CPU, 2);
        add(MILLRACE, CPU, 1);

        assertThat(markdown()).isEqualTo("""
                | Measure | Set-ups | Millrace | Kafka | Times better | Target | Met |
                | --- | --- | --- | --- | --- | --- | --- |
                | Writes: MB/s | Millrace / Kafka | 900 (800-1,200) | 450 (400-500) | 2x | 0.8x, aim 1x | yes |
                | Writes: s a GB | Millrace / Kafka | 1 | 2 | 2x | 3x | **no** |

                | Measure | Millrace | Kafka |
                | --- | --- | --- |
                | Writes: MB/s | 900 (800-1,200) | 450 (400-500) |
                | Writes: s a GB | 1 | 2 |

                - Two cores.
                """);
    }

    @ParameterizedTest
    @CsvSource({"799.9, 0.799x, **no**", "800, 0.8x, 'yes, short of the aim'", "1000, 1x, yes"})
    void aTargetIsMetFromItsExactValueAndANearMissIsNotRoundedUp(double ours, String ratio, String verdict) {
        add(MILLRACE, RATE, ours);
        add(KAFKA, RATE, 1000);

        assertThat(markdown()).contains("| %s | 0.8x, aim 1x | %s |".formatted(ratio, verdict));
    }

    @Test
    void aRunWithoutKafkaGivesFiguresAndNoVerdict() {
        add(MILLRACE, RATE, 300);
        add(MILLRACE_OS, CPU, 1.5);

        assertThat(markdown()).startsWith("""
                | Measure | Millrace | Millrace, `log.sync=os` |
                | --- | --- | --- |
                | Writes: MB/s | 300 |  |
                | Writes: s a GB |  | 1.5 |
                """);
    }

    private void add(Setup setup, Metric metric, double... values) {
        for (double value : values) {
            results.add(setup, metric.of(value));
        }
    }

    private String markdown() {
        return new Report(TARGETS, results, List.of("Two cores.")).markdown();
    }
}
