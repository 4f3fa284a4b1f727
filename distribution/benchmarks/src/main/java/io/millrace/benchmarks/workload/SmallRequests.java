package io.millrace.benchmarks.workload;

import static io.millrace.benchmarks.rig.Setup.KAFKA;
import static io.millrace.benchmarks.rig.Setup.KAFKA_FLUSH;
import static io.millrace.benchmarks.rig.Setup.MILLRACE;
import static io.millrace.benchmarks.rig.Setup.MILLRACE_OS;

import io.millrace.benchmarks.report.Figure;
import io.millrace.benchmarks.report.Metric;
import io.millrace.benchmarks.report.Target;
import io.millrace.benchmarks.rig.RecordShape;
import io.millrace.benchmarks.rig.Round;
import io.millrace.benchmarks.rig.Stopwatch;
import io.millrace.benchmarks.rig.Topic;
import io.millrace.benchmarks.rig.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Many producers, each with a partition of its own and one small record in flight, so that a record is a request. */
final class SmallRequests implements Workload {
    private static final int PRODUCERS = 12;
    private static final RecordShape SHAPE = RecordShape.unkeyed(PRODUCERS, 180);

    private static final String SUBJECT = "Small requests";
    private static final Metric RATE = Metric.rate(SUBJECT, "requests/s");
    private static final Metric BROKER_CPU = Metric.cost(SUBJECT, "µs of broker CPU each");
    private static final Metric CLIENT_CPU = Metric.cost(SUBJECT, "µs of client CPU each");

    @Override
    public String name() {
        return "small";
    }

    @Override
    public List<Target> targets() {
        return List.of(
                new Target(BROKER_CPU, MILLRACE_OS, KAFKA, 3),
                new Target(RATE, MILLRACE, KAFKA_FLUSH, 3),
                new Target(RATE, MILLRACE, KAFKA, 1));
    }

    @Override
    public List<Figure> measure(Round round) {
        try (Topic topic = round.plan(SHAPE)) {
            topic.create();
            List<Writer> writers =
                    Stream.generate(topic::eagerWriter).limit(PRODUCERS).toList();
            try {
                // Connects and gets each producer its id.
                keepOneInFlightEach(writers, Duration.ZERO);
                long untimed = topic.recordCount();

                Stopwatch stopwatch = topic.startStopwatch();
                keepOneInFlightEach(writers, round.length());
                Stopwatch.Reading took = stopwatch.read();

                long requests = topic.recordCount() - untimed;
                return List.of(
                        RATE.of(requests / took.seconds()),
                        BROKER_CPU.of(took.brokerCpuSeconds() * 1e6 / requests),
                        CLIENT_CPU.of(took.clientCpuSeconds() * 1e6 / requests));
            } finally {
                writers.forEach(Writer::close);
            }
        }
    }

    private static void keepOneInFlightEach(List<Writer> writers, Duration length) {
        long endNanos = System.nanoTime() + length.toNanos();
        List<CompletableFuture<Void>> finishes = new ArrayList<>();
        for (int partition = 0; partition < writers.size(); partition++) {
            Chain chain = new Chain(writers.get(partition), partition, endNanos, new CompletableFuture<>());
            chain.send();
            finishes.add(chain.finish());
        }
        finishes.forEach(CompletableFuture::join);
    }

    /** Sends each record from the acknowledgement of the last, which spares the shared cores a thread switch. */
    private record Chain(Writer writer, int partition, long endNanos, CompletableFuture<Void> finish)
            implements Callback {
        void send() {
            writer.send(partition, this);
        }

        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception failure) {
            if (failure != null) {
                finish.completeExceptionally(failure);
            } else if (System.nanoTime() - endNanos < 0) {
                send();
            } else {
                finish.complete(null);
            }
        }
    }
}
