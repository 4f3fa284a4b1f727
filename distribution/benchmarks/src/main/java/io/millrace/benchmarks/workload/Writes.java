package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_CLIENTS;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.Flood;
import io.millrace.benchmarks.rig.RecordShape;
import io.millrace.benchmarks.rig.Round;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One producer, ours or the stock one, sends keyed byte arrays with a callback. Both are idempotent, with equal settings. */
final class Writes implements Workload {
    private static final RecordShape SMALL = RecordShape.keyed(24, 100);

    /** The stock producer is faster with this than with its default of 16 KiB. */
    private static final int BATCH_BYTES = 128 << 10;

    /** The stock producer allocates each batch whole, so with many partitions it needs its default. */
    private static final int SMALL_BATCH_BYTES = 16 << 10;

    private static final long MAX_ROUND_BYTES = 800_000_000;
    private static final int LONE_RECORDS = 1000;
    private static final Metric LONE_RECORD =
            Metric.cost("Writing one record, linger.ms=0", "µs to its callback, median");

    private final String name;
    private final List<Case> cases;
    private final boolean sideCases;

    private Writes(String name, List<Case> cases, boolean sideCases) {
        this.name = name;
        this.cases = cases;
        this.sideCases = sideCases;
    }

    static Writes ofSmallRecords() {
        return new Writes(
                "producer",
                List.of(
                        new Case("Writing 100 B records, 1 thread", SMALL, 1, BATCH_BYTES, "none"),
                        new Case("Writing 100 B records, 4 threads", SMALL, 4, BATCH_BYTES, "none")),
                false);
    }

    static Writes ofOtherShapes() {
        Stream<Case> codecs = Stream.of("lz4", "snappy", "zstd", "gzip")
                .map(codec -> new Case("Writing " + codec, SMALL, 1, BATCH_BYTES, codec));
        Stream<Case> others = Stream.of(
                new Case("Writing 50 KB records", RecordShape.keyed(24, 50_000), 1, BATCH_BYTES, "none"),
                new Case("Writing to 1,000 partitions", RecordShape.keyed(1000, 100), 1, SMALL_BATCH_BYTES, "none"));
        return new Writes("producer-shapes", Stream.concat(codecs, others).toList(), true);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Target> targets() {
        List<Target> targets = new ArrayList<>();
        for (Case each : cases) {
            targets.add(new Target(each.cpu(), MILLRACE_CLIENTS, MILLRACE, sideCases ? 1 : 3));
            if (sideCases) {
                targets.add(new Target(each.rate(), MILLRACE_CLIENTS, MILLRACE, 1));
            } else {
                targets.add(new Target(each.allocation(), MILLRACE_CLIENTS, MILLRACE, 4));
                targets.add(new Target(each.rate(), MILLRACE_CLIENTS, KAFKA, 2));
            }
        }
        if (sideCases) {
            targets.add(new Target(LONE_RECORD, MILLRACE_CLIENTS, MILLRACE, 1));
        }
        return targets;
    }

    @Override
    public int maxPairs() {
        return sideCases ? 3 : Integer.MAX_VALUE;
    }

    @Override
    public List<Figure> measure(Round round) throws IOException, InterruptedException {
        List<Figure> figures = new ArrayList<>();
        for (Case each : cases) {
            try (Flood flood = round.flood(each.shape(), each.settings())) {
                round.touchPageCache(each.codec().equals("none") ? MAX_ROUND_BYTES : 0);
                Duration length = round.length().dividedBy(sideCases ? 4 : 2);
                figures.addAll(each.figures(flood.sendFor(length, MAX_ROUND_BYTES, each.threads())));
            }
        }
        if (sideCases) {
            figures.add(timeLoneRecords(round));
        }
        return figures;
    }

    private static Figure timeLoneRecords(Round round) {
        try (Flood flood = round.flood(SMALL, Map.of("linger.ms", 0))) {
            long[] nanos = LongStream.generate(flood::timeOneRecordNanos)
                    .limit(LONE_RECORDS)
                    .sorted()
                    .toArray();
            return LONE_RECORD.of(nanos[LONE_RECORDS / 2] / 1e3);
        }
    }

    private record Case(String subject, RecordShape shape, int threads, int batchBytes, String codec) {
        Map<String, ?> settings() {
            return Map.of("linger.ms", 5, "batch.size", batchBytes, "compression.type", codec);
        }

        Metric cpu() {
            return Metric.cost(subject, "ns of client CPU a record");
        }

        Metric allocation() {
            return Metric.cost(subject, "bytes allocated a record");
        }

        Metric rate() {
            return Metric.rate(subject, "records/s");
        }

        List<Figure> figures(Flood.Reading reading) {
            double records = (double) reading.records();
            return List.of(
                    cpu().of(reading.took().clientCpuSeconds() * 1e9 / records),
                    allocation().of(reading.allocatedBytes() / records),
                    rate().of(records / reading.took().seconds()));
        }
    }
}
