package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Looks at one partition whose log spans two restarts: offsets 0 and 1, then nothing, then 2 to 4. */
class LeaderEpochIT {
    @AutoClose
    private static Server server;

    private static Topic topic;
    private static int firstEpoch;
    private static int idleEpoch;
    private static int currentEpoch;

    @AutoClose
    private Connection connection;

    private RawPartition partition;

    @BeforeAll
    static void writeAcrossThreeEpochs(@TempDir Path dataDir) throws Exception {
        server = Server.start(dataDir);
        topic = server.createTopic(1);
        firstEpoch = write(Batches.of("a", "b"));
        server.restart();
        idleEpoch = write();
        server.restart();
        currentEpoch = write(Batches.of("c", "d", "e"));
    }

    private static int write(MemoryRecords... batches) throws IOException {
        try (Connection writing = server.connect()) {
            var partition = new RawPartition(writing, topic);
            partition.append(batches);
            return partition.leaderEpoch();
        }
    }

    @BeforeEach
    void connect() throws IOException {
        connection = server.connect();
        partition = new RawPartition(connection, topic);
    }

    @Test
    void everyRestartStartsANewEpoch() {
        assertThat(idleEpoch).isStrictlyBetween(firstEpoch, currentEpoch);
    }

    @Test
    void stampsBatchesAndListedOffsetsWithTheirEpoch() throws Exception {
        assertThat(partition.batches())
                .extracting(RecordBatch::partitionLeaderEpoch)
                .containsExactly(firstEpoch, currentEpoch);
        assertThat(partition.listOffset(Requests.EARLIEST).leaderEpoch()).isEqualTo(firstEpoch);
        assertThat(partition.listOffset(Batches.RECENTLY).leaderEpoch()).isEqualTo(firstEpoch);
        assertThat(partition.listOffset(Requests.LATEST).leaderEpoch()).isEqualTo(currentEpoch);
    }

    @ParameterizedTest
    @CsvSource({"-1, FENCED_LEADER_EPOCH", "0, NONE", "1, UNKNOWN_LEADER_EPOCH"})
    void r6ChecksTheEpochThatARequestCarries(int ahead, Errors expected) throws Exception {
        int claimed = currentEpoch + ahead;
        var latest = new ListOffsetsPartition().setTimestamp(Requests.LATEST).setCurrentLeaderEpoch(claimed);
        var end = new OffsetForLeaderPartition().setLeaderEpoch(firstEpoch).setCurrentLeaderEpoch(claimed);

        assertError(
                partition
                        .fetch(Requests.at(0, 0).setCurrentLeaderEpoch(claimed))
                        .errorCode(),
                expected);
        assertError(partition.listOffset(latest).errorCode(), expected);
        assertError(partition.endOfEpoch(end).errorCode(), expected);
    }

    @Test
    void f7EndsAPastEpochWhereTheNextOneStarts() throws Exception {
        assertThat(partition.endOfEpoch(firstEpoch)).isEqualTo(end(firstEpoch, 2));
    }

    @Test
    void f7AnswersForAnEpochWithoutRecordsWithAKnownOneNotAboveIt() throws Exception {
        assertThat(partition.endOfEpoch(idleEpoch)).isIn(end(firstEpoch, 2), end(idleEpoch, 2));
    }

    @Test
    void f7EndsTheCurrentEpochAtTheLogEnd() throws Exception {
        assertThat(partition.endOfEpoch(currentEpoch)).isEqualTo(end(currentEpoch, 5));
    }

    @Test
    void f7KnowsNoFutureEpoch() throws Exception {
        assertThat(partition.endOfEpoch(currentEpoch + 1)).isEqualTo(end(-1, -1));
    }

    @Test
    void tellsAFetcherThatIsPastTheEndOfItsLastEpochWhereItDiverged() throws Exception {
        PartitionData agreeing = partition.fetch(Requests.at(0, 2).setLastFetchedEpoch(firstEpoch));
        PartitionData diverged = partition.fetch(Requests.at(0, 3).setLastFetchedEpoch(firstEpoch));

        assertThat(Batches.values(agreeing)).containsExactly("c", "d", "e");
        assertThat(Batches.values(diverged)).isEmpty();
        assertThat(diverged.divergingEpoch().epoch()).isEqualTo(firstEpoch);
        assertThat(diverged.divergingEpoch().endOffset()).isEqualTo(2);
    }

    private static EpochEndOffset end(int epoch, long offset) {
        return new EpochEndOffset().setLeaderEpoch(epoch).setEndOffset(offset);
    }
}
