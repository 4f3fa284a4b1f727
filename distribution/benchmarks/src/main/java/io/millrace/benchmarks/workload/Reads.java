package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_CLIENTS;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Archive;
import io.millrace.benchmarks.rig.Archive.Contents;
import io.millrace.benchmarks.rig.RecordShape;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One consumer, ours or the stock one, reads a whole topic of keyed records as byte arrays, and touches each. */
final class Reads implements Workload {
    private static final RecordShape SMALL = RecordShape.keyed(24, 100);
    private static final Case PLAIN = new Case("Reading 100 B records", new Contents(SMALL, 5_000_000, "none"));
    private static final Case BATCH_VIEW = new Case("Reading 100 B records by batch view", PLAIN.contents());
    private static final List<Case> OTHERS = Stream.concat(
                    Stream.of("lz4", "snappy", "zstd", "gzip")
                            .map(codec -> new Case("Reading " + codec, new Contents(SMALL, 500_000, codec))),
                    Stream.of(
                            new Case(
                                    "Reading 50 KB records", new Contents(RecordShape.keyed(24, 50_000), 8000, "none")),
                            new Case(
                                    "Reading 1,000 partitions",
                                    new Contents(RecordShape.keyed(1000, 100), 500_000, "none"))))
            .toList();

    private static final int WARM_UP_RECORDS = 500_000;
    private static final int WARM_UP_READS = 16;

    private final String name;
    private final List<Case> cases;
    private final List<Target> targets;

    private Reads(String name, List<Case> cases, List<Target> targets) {
        this.name = name;
        this.cases = cases;
        this.targets = targets;
    }

    static Reads ofSmallRecords() {
        return new Reads(
                "consumer",
                List.of(PLAIN, BATCH_VIEW),
                List.of(
                        new Target(PLAIN.cpu(), MILLRACE_CLIENTS, MILLRACE, 2),
                        new Target(BATCH_VIEW.cpu(), MILLRACE_CLIENTS, MILLRACE, 8),
                        new Target(PLAIN.rate(), MILLRACE_CLIENTS, KAFKA, 2)));
    }

    static Reads ofOtherShapes() {
        return new Reads(
                "consumer-shapes",
                OTHERS,
                OTHERS.stream()
                        .flatMap(each -> Stream.of(
                                new Target(each.cpu(), MILLRACE_CLIENTS, MILLRACE, 1),
                                new Target(each.rate(), MILLRACE_CLIENTS, KAFKA, 1)))
                        .toList());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    @Override
    public List<Figure> measure(Round round) throws IOException, InterruptedException {
        cases.forEach(each -> round.lastingArchive(each.contents()));
        round.writeBack();
        List<Figure> figures = new ArrayList<>();
        for (Case each : cases) {
            Archive archive = round.lastingArchive(each.contents());
            figures.addAll(each.figures(read(each, archive, round)));
        }
        return figures;
    }

    /** Leaves no topic behind, since other workloads are measured first. */
    @Override
    public void warmUp(Round round) {
        try (Archive archive = round.scratchArchive(new Contents(SMALL, WARM_UP_RECORDS, "none"))) {
            for (int i = 0; i < WARM_UP_READS; i++) {
                read(cases.get(i % cases.size()), archive, round);
            }
        }
    }

    /** The stock consumer has no batch view, so there its ordinary way stands in. */
    private static Stopwatch.Reading read(Case each, Archive archive, Round round) {
        if (!round.usesOwnClients()) {
            return archive.readWithStockConsumer();
        }
        return each.equals(BATCH_VIEW) ? archive.readWithBatchView() : archive.readWithPoll();
    }

    private record Case(String subject, Contents contents) {
        Metric cpu() {
            return Metric.cost(subject, "ns of client CPU a record");
        }

        Metric rate() {
            return Metric.rate(subject, "records/s");
        }

        List<Figure> figures(Stopwatch.Reading took) {
            return List.of(
                    cpu().of(took.clientCpuSeconds() * 1e9 / contents.records()),
                    rate().of(contents.records() / took.seconds()));
        }
    }
}
