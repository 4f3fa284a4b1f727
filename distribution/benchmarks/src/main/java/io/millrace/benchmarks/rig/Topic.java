package io.millrace.benchmarks.rig;

import io.millrace.harness.Broker;
import io.millrace.harness.ProcessUsage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;

/** A round's topic. Closing it checks every record and removes it, so no figure goes unchecked. Main thread only. */
public final class Topic implements AutoCloseable {
    private static final Duration DELETE_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration DELETE_POLL_INTERVAL = Duration.ofMillis(50);

    private final Broker broker;
    private final Map<String, String> settings;
    private final Ledger ledger;
    private final Set<Path> foldersBefore;
    private final Admin admin;

    Topic(Broker broker, Map<String, String> settings, Ledger ledger) {
        this.broker = broker;
        this.settings = settings;
        this.ledger = ledger;
        foldersBefore = Folders.within(broker.spec().dataDir());
        admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        // Connects now, so that a timed creation does not pay for it.
        await(admin.describeCluster().nodes());
    }

    public void create() {
        NewTopic topic = new NewTopic(ledger.topic(), ledger.partitions(), (short) 1).configs(settings);
        await(admin.createTopics(List.of(topic)).all());
    }

    /** A producer with the stock settings, which waits up to 5 ms to fill batches of 16 KB. */
    public Writer batchingWriter() {
        return new Writer(broker.address(), Map.of(), ledger);
    }

    /** A producer that sends each record at once. */
    public Writer eagerWriter() {
        return new Writer(broker.address(), Map.of("linger.ms", "0"), ledger);
    }

    /** A consumer at the start of every partition. */
    public Reader reader() {
        return new Reader(broker.address(), ledger);
    }

    public long recordCount() {
        return ledger.recordCount();
    }

    public ProcessUsage brokerUsage() {
        return broker.usage();
    }

    public Stopwatch startStopwatch() {
        return new Stopwatch(broker.usage());
    }

    /** Every writer and reader must be closed first, or its next Metadata request would create the topic again. */
    @Override
    public void close() {
        try (admin) {
            try (Reader reader = reader()) {
                reader.checkEveryRecord();
            }
            await(admin.deleteTopics(List.of(ledger.topic())).all());
            awaitFilesGone();
        }
    }

    /** Both brokers answer a deletion first and do it later. Both keep a partition in a folder of its own. */
    private void awaitFilesGone() {
        long startNanos = System.nanoTime();
        while (Folders.hasFileOutside(foldersBefore, broker.spec().dataDir())) {
            if (System.nanoTime() - startNanos > DELETE_TIMEOUT.toNanos()) {
                throw new IllegalStateException("%s still has files of topic %s %d s after its deletion."
                        .formatted(broker, ledger.topic(), DELETE_TIMEOUT.toSeconds()));
            }
            LockSupport.parkNanos(DELETE_POLL_INTERVAL.toNanos());
        }
    }

    private static void await(KafkaFuture<?> call) {
        call.toCompletionStage().toCompletableFuture().join();
    }
}
