package io.millrace.benchmarks.rig;

import io.millrace.harness.Broker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;

/** A topic that lasts one round. Closing it waits until its files are gone. Main thread only. */
final class ScratchTopic implements AutoCloseable {
    private static final Duration DELETE_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration DELETE_POLL_INTERVAL = Duration.ofMillis(50);

    private final Broker broker;
    private final String name;
    private final Set<Path> foldersBefore;
    private final Admin admin;
    private final int nodeId;

    ScratchTopic(Broker broker, String name) {
        this.broker = broker;
        this.name = name;
        foldersBefore = Folders.within(broker.spec().dataDir());
        admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        // Connects now, so that a timed creation does not pay for it.
        nodeId = await(admin.describeCluster().nodes()).iterator().next().id();
    }

    void create(int partitions, Map<String, String> settings) {
        await(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                .all());
    }

    void set(String setting, String value) {
        var change = new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        await(admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all());
    }

    long sizeInBytes() {
        return await(admin.describeLogDirs(List.of(nodeId)).allDescriptions()).values().stream()
                .flatMap(folders -> folders.values().stream())
                .flatMap(folder -> folder.replicaInfos().entrySet().stream())
                .filter(replica -> replica.getKey().topic().equals(name))
                .mapToLong(replica -> replica.getValue().size())
                .sum();
    }

    Stopwatch startStopwatch() {
        return new Stopwatch(broker.usage());
    }

    /** Every client must be closed first, or its next Metadata request would create the topic again. */
    @Override
    public void close() {
        try (admin) {
            await(admin.deleteTopics(List.of(name)).all());
            awaitFilesGone();
        }
    }

    /** Both brokers answer a deletion first and do it later. Both keep a partition in a folder of its own. */
    private void awaitFilesGone() {
        long startNanos = System.nanoTime();
        List<String> internal = internalFolderPrefixes();
        while (Folders.hasFileOutside(foldersOfOthers(internal), broker.spec().dataDir())) {
            if (System.nanoTime() - startNanos > DELETE_TIMEOUT.toNanos()) {
                throw new IllegalStateException("%s still has files of topic %s %d s after its deletion."
                        .formatted(broker, name, DELETE_TIMEOUT.toSeconds()));
            }
            LockSupport.parkNanos(DELETE_POLL_INTERVAL.toNanos());
        }
    }

    /** Kafka names a partition's folder by the topic's name, and Millrace by its id. */
    private List<String> internalFolderPrefixes() {
        return await(admin.listTopics(new ListTopicsOptions().listInternal(true))
                        .listings())
                .stream()
                .filter(TopicListing::isInternal)
                .flatMap(topic -> Stream.of(
                        topic.name(),
                        new UUID(
                                        topic.topicId().getMostSignificantBits(),
                                        topic.topicId().getLeastSignificantBits())
                                .toString()))
                .toList();
    }

    /** A coordinator's folders can appear at any time, and stay. */
    private Set<Path> foldersOfOthers(List<String> internalPrefixes) {
        Set<Path> folders = Folders.within(broker.spec().dataDir());
        folders.removeIf(folder -> !foldersBefore.contains(folder)
                && internalPrefixes.stream().noneMatch(folder.getFileName().toString()::startsWith));
        return folders;
    }

    private static <T> T await(KafkaFuture<T> call) {
        return call.toCompletionStage().toCompletableFuture().join();
    }
}
