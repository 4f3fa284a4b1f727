package io.millrace.benchmarks;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.KAFKA_FLUSH;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_OS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.benchmarks.workload.Workload;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

class PlanTest {
    @Test
    void theSidesAlternateAndEachPairBeginsOneFurtherOn() {
        Plan plan = plan("--workloads=bulk");
        Workload bulk = plan.workloads().get(0);

        assertThat(plan.order(bulk, 0)).containsExactly(MILLRACE, KAFKA, MILLRACE_OS, KAFKA_FLUSH);
        assertThat(plan.order(bulk, 1)).containsExactly(KAFKA, MILLRACE_OS, KAFKA_FLUSH, MILLRACE);
    }

    @Test
    void aWorkloadRunsOnlyOnTheSetUpsThatItsTargetsName() {
        Plan plan = plan("--workloads=start");

        assertThat(plan.order(plan.workloads().get(0), 0)).containsExactly(MILLRACE, KAFKA);
    }

    @Test
    void workloadsKeepTheirRunningOrderHoweverTheyAreListed() {
        assertThat(plan("--workloads=partitions,bulk,start").workloads())
                .extracting(Workload::name)
                .containsExactly("start", "bulk", "partitions");
    }

    @Test
    void everyBrokerGetsTheFullWarmUpOnce() {
        assertThat(plan().warmUpOf(MILLRACE_OS)).hasMinutes(1);
        assertThat(plan().warmUpOf(KAFKA)).hasMinutes(1);
        assertThat(plan().warmUpOf(KAFKA_FLUSH)).isZero();
        assertThat(plan("--setups=kafka-flush").warmUpOf(KAFKA_FLUSH)).hasMinutes(1);
    }

    @Test
    void refusesAChoiceThatWouldMeasureNothing() {
        assertThatThrownBy(() -> plan("--workloads=blk")).hasMessageContaining("'blk'");
        assertThatThrownBy(() -> plan("--pairs=0")).isInstanceOf(ParameterException.class);
        assertThatThrownBy(() -> plan("--workloads=start", "--setups=millrace-os"))
                .hasMessageContaining("--setups");
    }

    private static Plan plan(String... arguments) {
        return CommandLine.populateCommand(new Main(), arguments).plan();
    }
}
