package io.millrace.broker.cleanup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.broker.cleanup.compaction.Compactor;
import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.cluster.TopicSettings;
import io.millrace.broker.journal.SyncMode;
import io.millrace.broker.log.Log;
import io.millrace.broker.log.StoragePaths;
import io.millrace.broker.log.StoreFixture;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.plugin.cleanup.CleanupPlugin;
import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One partition with the real cleaner and plugins on a simulated machine, in so little memory that all must spill. */
final class CleanupFixture {
    /** A record as a consumer sees it. */
    record Stored(long offset, String key, String value) {}

    final StoreFixture storage;
    final Map<String, RetentionPolicyFactory> retention = new HashMap<>();
    final Map<String, CompactionPolicyFactory> compaction = new HashMap<>();
    private final Map<String, String> settings = new HashMap<>();
    private PartitionTable table;
    private Cleaner cleaner;

    CleanupFixture(long seed, SyncMode sync, String... topicSettings) throws IOException {
        storage = new StoreFixture(seed, sync);
        new CleanupPlugin().retentionPolicies().forEach(factory -> retention.put(factory.name(), factory));
        new CleanupPlugin().compactionPolicies().forEach(factory -> compaction.put(factory.name(), factory));
        open();
        set(topicSettings);
    }

    CleanupFixture(String... topicSettings) throws IOException {
        this(1, SyncMode.ALWAYS, topicSettings);
    }

    void open() throws IOException {
        storage.open();
        table = new PartitionTable(1, storage.store);
        var compactor = new Compactor(
                storage.machine, new StoragePaths(StoreFixture.FOLDER).scratch(), new Compactor.Budget(400, 64));
        cleaner = new Cleaner(storage.machine, table, new CleanupPolicies(retention, compaction), compactor);
        set();
    }

    void close() throws IOException {
        cleaner.close();
        storage.close();
    }

    void restart() throws IOException {
        close();
        open();
    }

    /** Each as name=value. */
    void set(String... topicSettings) {
        for (String setting : topicSettings) {
            settings.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
        }
        table.andThen(cleaner)
                .topicChanged(new Topic(
                        StoreFixture.ORDERS.topicId(),
                        "orders",
                        TopicSettings.defaults(Map.of()).withOverrides(settings),
                        List.of(PartitionState.initial(List.of(1)))));
    }

    void deleteTopic() {
        var unused = table.andThen(cleaner).topicDeleted(StoreFixture.ORDERS.topicId());
    }

    Partition partition() {
        return table.find(StoreFixture.ORDERS.topicId(), 0);
    }

    Log log() {
        return storage.orders();
    }

    long now() {
        return storage.threads.millis();
    }

    static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    void append(BatchBuilder batch) {
        var unused = partition().append(new BatchView().wrap(batch.build(), 0), now());
        storage.store.commit();
        storage.threads.runUntilIdle();
    }

    void append(String key, String value) {
        append(new BatchBuilder().add(now(), bytes(key), bytes(value)));
    }

    /** Lets time pass, in steps small enough for the cleaner to take several. */
    void pass(Duration time) {
        for (int step = 0; step < 8; step++) {
            storage.threads.runUntilIdle();
            storage.threads.advance(time.dividedBy(8));
        }
        storage.threads.runUntilIdle();
    }

    void passSeconds(long seconds) {
        pass(Duration.ofSeconds(seconds));
    }

    List<BatchView> batches() throws IOException {
        return StoreFixture.readAll(log()).stream()
                .map(bytes -> new BatchView().wrap(bytes, 0))
                .toList();
    }

    List<Stored> records() throws IOException {
        List<Stored> records = new ArrayList<>();
        for (BatchView batch : batches()) {
            for (var cursor = new RecordCursor(1 << 24).wrap(batch); cursor.next(); ) {
                if (cursor.offset() >= log().view().startOffset()) {
                    records.add(new Stored(cursor.offset(), text(cursor.key()), text(cursor.value())));
                }
            }
        }
        return records;
    }

    List<Long> offsets() throws IOException {
        return records().stream().map(Stored::offset).toList();
    }

    private static String text(ByteBuffer bytes) {
        return bytes == null ? null : UTF_8.decode(bytes).toString();
    }
}
