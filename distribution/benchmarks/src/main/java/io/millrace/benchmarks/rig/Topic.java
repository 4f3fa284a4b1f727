package io.millrace.benchmarks.rig;

import io.millrace.harness.Broker;
import io.millrace.harness.ProcessUsage;
import java.util.Map;

/** A round's topic. Closing it checks every record and removes it, so no figure goes unchecked. Main thread only. */
public final class Topic implements AutoCloseable {
    private final Broker broker;
    private final Map<String, String> settings;
    private final Ledger ledger;
    private final ScratchTopic topic;

    Topic(Broker broker, Map<String, String> settings, Ledger ledger) {
        this.broker = broker;
        this.settings = settings;
        this.ledger = ledger;
        topic = new ScratchTopic(broker, ledger.topic());
    }

    public void create() {
        topic.create(ledger.partitions(), settings);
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
        return new Reader(broker.address(), Map.of(), ledger);
    }

    public long recordCount() {
        return ledger.recordCount();
    }

    public ProcessUsage brokerUsage() {
        return broker.usage();
    }

    public Stopwatch startStopwatch() {
        return topic.startStopwatch();
    }

    /** Every writer and reader must be closed first, or its next Metadata request would create the topic again. */
    @Override
    public void close() {
        try (topic;
                Reader reader = reader()) {
            reader.checkEveryRecord(record -> {});
        }
    }
}
