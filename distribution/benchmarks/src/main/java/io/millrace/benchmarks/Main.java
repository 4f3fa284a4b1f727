package io.millrace.benchmarks;

import io.millrace.benchmarks.report.Machine;
import io.millrace.benchmarks.report.Report;
import io.millrace.benchmarks.report.Results;
import io.millrace.benchmarks.rig.Rig;
import io.millrace.benchmarks.rig.Setup;
import io.millrace.benchmarks.rig.Tuning;
import io.millrace.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line of the benchmarks. */
@Command(
        name = "distribution/benchmarks/run",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures Millrace and Apache Kafka in turn, checks the records and prints Markdown tables.")
public final class Main implements Callable<Integer> {
    @Option(
            names = "--workloads",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = WorkloadNames.class,
            description = "Some of ${COMPLETION-CANDIDATES} (default: all).")
    private List<String> workloadNames = WorkloadNames.ALL;

    @Option(
            names = "--setups",
            paramLabel = "NAME",
            split = ",",
            description = "Some of ${COMPLETION-CANDIDATES} (default: all).")
    private List<Setup> setups = List.of(Setup.values());

    @Option(names = "--pairs", paramLabel = "N", description = "Rounds on each set-up (default: ${DEFAULT-VALUE}).")
    private int pairs = 5;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "For each broker (default: ${DEFAULT-VALUE}).")
    private int warmUpSeconds = 60;

    @Option(names = "--round", paramLabel = "SECONDS", description = "Length of a round (default: ${DEFAULT-VALUE}).")
    private int roundSeconds = 3;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for Millrace.")
    private Map<String, String> settings = new TreeMap<>();

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For Millrace's JVM, such as a profiler.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--dir", paramLabel = "DIR", description = "Where the brokers keep data (default: target/).")
    private Path folder = Path.of(System.getProperty("benchmarks.dir", "target"));

    @Option(names = "--help", usageHelp = true, description = "Prints this.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Plan plan = plan();
        Tuning tuning = new Tuning(settings, jvmOptions);
        Rig rig = new Rig(folder, tuning);
        // A hook, so that Ctrl-C too leaves no gigabytes behind.
        Runtime.getRuntime().addShutdownHook(new Thread(rig::close));

        List<String> conditions = new ArrayList<>(Machine.describe(folder));
        conditions.add(plan.describe());
        if (!tuning.isEmpty()) {
            conditions.add("Millrace also had the settings `%s` and JVM options `%s`.".formatted(settings, jvmOptions));
        }
        try {
            Results results = new Run(plan, rig).execute();
            System.out.print(new Report(plan.targets(), results, conditions).markdown());
            return 0;
        } catch (RuntimeException e) {
            rig.brokerOutputs().forEach(System.err::println);
            throw e;
        }
    }

    Plan plan() {
        for (String name : workloadNames) {
            require(WorkloadNames.ALL.contains(name), "No workload is named '" + name + "'.");
        }
        require(pairs > 0 && roundSeconds > 0, "--pairs and --round must be at least 1.");
        require(warmUpSeconds >= 0, "--warm-up must be at least 0.");
        List<Workload> workloads = Workload.all().stream()
                .filter(workload -> workloadNames.contains(workload.name()))
                .toList();
        require(
                workloads.stream().anyMatch(workload -> setups.stream().anyMatch(workload::runsOn)),
                "None of these workloads has a target on these set-ups. Add millrace or kafka to --setups.");
        return new Plan(
                workloads,
                setups.stream().distinct().sorted().toList(),
                pairs,
                Duration.ofSeconds(warmUpSeconds),
                Duration.ofSeconds(roundSeconds));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ParameterException(new CommandLine(new Main()), problem);
        }
    }

    /** For the help text. */
    static final class WorkloadNames implements Iterable<String> {
        static final List<String> ALL =
                Workload.all().stream().map(Workload::name).toList();

        @Override
        public Iterator<String> iterator() {
            return ALL.iterator();
        }
    }
}
