package io.millrace.acceptance.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Output;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import io.millrace.harness.Broker;
import io.millrace.harness.BrokerSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@MillraceOnly("tests log.sync")
class CrashIT {
    private static final int ROUNDS = Integer.getInteger("acceptance.crashes", 3);
    private static final int PARTITIONS = 6;

    @TempDir
    private Path folder;

    @ParameterizedTest(name = "log.sync={0}")
    @ValueSource(strings = {"always", "os"})
    void killsUnderLoadLoseDoubleAndReorderNothing(String sync) throws Exception {
        var random = new Random(ROUNDS);
        try (Server server = Server.start(Server.spec(folder).withSetting("log.sync", sync))) {
            Topic topic = server.createTopic(PARTITIONS, Map.of("segment.bytes", "1048576"));
            try (var plain = new Load(server, topic, PARTITIONS, CompressionType.NONE);
                    var lz4 = new Load(server, topic, PARTITIONS, CompressionType.LZ4);
                    var zstd = new Load(server, topic, PARTITIONS, CompressionType.ZSTD)) {
                List<Load> loads = List.of(plain, lz4, zstd);
                for (int round = 1; round <= ROUNDS; round++) {
                    loads.forEach(load -> load.awaitProgress(1 + random.nextInt(4000)));
                    server.process().kill();
                    Output.assertNoStackTrace(server.process().output());
                    if (round % 3 == 0) {
                        killWhileStarting(server.process().spec(), Duration.ofMillis(random.nextInt(1000)));
                    }
                    server.restart();
                }
                loads.forEach(load -> load.awaitProgress(1));
                loads.forEach(Load::finish);

                for (int partition = 0; partition < PARTITIONS; partition++) {
                    List<ConsumerRecord<String, String>> records = server.read(topic.partition(partition));
                    assertThat(records.get(records.size() - 1).offset())
                            .as("last offset")
                            .isEqualTo(records.size() - 1);
                    for (Load load : loads) {
                        load.assertStoredIn(partition, records);
                    }
                }
            }
        }
    }

    /** The delay only picks the moment of the fault, which may fall in the middle of recovery. */
    private static void killWhileStarting(BrokerSpec spec, Duration delay) {
        try (Broker starting = spec.launch()) {
            LockSupport.parkNanos(delay.toNanos());
            assertThat(starting.isAlive())
                    .as("alive after: %s", starting.output())
                    .isTrue();
        }
    }
}
