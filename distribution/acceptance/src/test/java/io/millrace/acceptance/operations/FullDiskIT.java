package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Output;
import io.millrace.acceptance.support.Program;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Texts;
import io.millrace.acceptance.support.Topic;
import io.millrace.harness.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on a small file system of its own, part of which a ballast file takes up until space is to be freed. */
@Tag("faults")
@MillraceOnly("Kafka stops when its only disk fills")
@ParameterizedClass(name = "log.sync={0}")
@ValueSource(strings = {"always", "os"})
class FullDiskIT {
    private static final int DISK_MEGABYTES = 128;
    private static final String PADDING = Texts.random(100_000);

    private final String sync;

    @TempDir
    private Path folder;

    private Path disk;
    private boolean mounted;
    private Server server;
    private Topic topic;
    private long producerId;
    private int acknowledged;

    FullDiskIT(String sync) {
        this.sync = sync;
    }

    @BeforeEach
    void fillTheDisk() throws Exception {
        disk = Files.createDirectory(folder.resolve("disk"));
        mounted = Program.works(
                folder, "mount", "-t", "tmpfs", "-o", "size=" + DISK_MEGABYTES + "m", "tmpfs", disk.toString());
        assumeTrue(mounted, "cannot mount a tmpfs");
        Files.write(disk.resolve("ballast"), new byte[24 << 20]);
        server = Server.start(Server.spec(disk.resolve("data")).withSetting("log.sync", sync));
        topic = server.createTopic(1);
        producerId = server.newProducerId();

        Errors error = Errors.NONE;
        while (error == Errors.NONE && (long) acknowledged * PADDING.length() < DISK_MEGABYTES << 20) {
            error = produceNext();
        }
        assertThat(error).isEqualTo(Errors.KAFKA_STORAGE_ERROR);
        assertThat(acknowledged).as("records written before the disk was full").isPositive();
    }

    @AfterEach
    void unmount() throws Exception {
        if (server != null) {
            server.close();
        }
        if (mounted) {
            Program.run(folder, List.of("umount", disk.toString())).assertSucceeded();
        }
    }

    @Test
    void s5RefusesWritesWithOneLineKeepsServingReadsAndResumesOnceSpaceIsFreed() throws Exception {
        for (int attempt = 0; attempt < 20; attempt++) {
            assertThat(produceNext()).isEqualTo(Errors.KAFKA_STORAGE_ERROR);
        }
        assertNothingAcknowledgedIsLost();
        Output.assertOneLineSays(server.process().output(), disk.toString(), "space");
        Output.assertNoStackTrace(server.process().output());

        freeSpace();

        assertWritesResume();
        server.process().kill();
        server.restart();
        assertNothingAcknowledgedIsLost();
    }

    @Test
    void s5StartsCleanlyAfterAKillOnceSpaceIsFreed() throws Exception {
        server.process().kill();
        freeSpace();

        server.restart();

        assertNothingAcknowledgedIsLost();
        assertWritesResume();
    }

    @Test
    void s5LosesNothingToAStopAndAStartWhileTheDiskIsStillFull() throws Exception {
        server.process().stop();
        Output.assertNoStackTrace(server.process().output());
        try (Broker cramped = server.process().spec().launch()) {
            boolean refused = catchThrowable(cramped::awaitFirstAnswer) != null;
            Output.assertNoStackTrace(cramped.output());
            if (refused) {
                Output.assertOneLineSays(cramped.output(), disk.toString(), "space");
            }
        }
        freeSpace();

        server.restart();

        assertNothingAcknowledgedIsLost();
        assertWritesResume();
    }

    private void freeSpace() throws IOException {
        Files.delete(disk.resolve("ballast"));
    }

    /** Sends a refused record again under the same sequence, as a producer would. */
    private Errors produceNext() throws IOException {
        try (Connection connection = server.connect()) {
            MemoryRecords batch = Batches.idempotent(producerId, 0, acknowledged, acknowledged + PADDING);
            PartitionProduceResponse response = new RawPartition(connection, topic).produce(batch);
            Errors error = Errors.forCode(response.errorCode());
            assertThat(response.baseOffset()).isEqualTo(error == Errors.NONE ? acknowledged++ : -1);
            return error;
        }
    }

    private void assertWritesResume() throws Exception {
        Server.patiently().until(() -> produceNext() == Errors.NONE);
        for (int more = 0; more < 10; more++) {
            assertThat(produceNext()).isEqualTo(Errors.NONE);
        }
        assertNothingAcknowledgedIsLost();
    }

    /** The one record that was refused may be there too, but only whole. */
    private void assertNothingAcknowledgedIsLost() {
        List<String> values = server.readValues(topic.partition(0));
        assertThat(values.size()).isBetween(acknowledged, acknowledged + 1);
        assertThat(IntStream.range(0, values.size())
                        .filter(offset -> !values.get(offset).equals(offset + PADDING)))
                .as("offsets with a wrong value")
                .isEmpty();
    }
}
