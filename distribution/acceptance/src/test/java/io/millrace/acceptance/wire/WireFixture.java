package io.millrace.acceptance.wire;

import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.RawPartition;
import io.millrace.acceptance.support.Responses;
import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.SharedServer;
import io.millrace.acceptance.support.Topic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gives each test a raw connection to the shared broker and a new topic of three partitions. */
@ExtendWith(SharedServer.class)
abstract class WireFixture {
    Server server;
    Topic topic;

    @AutoClose
    Connection connection;

    /** Partition 0 of the topic. */
    RawPartition partition;

    @BeforeEach
    final void connect(Server shared) throws Exception {
        server = shared;
        topic = server.createTopic(3);
        connection = server.connect();
        partition = partition(0);
    }

    final RawPartition partition(int index) {
        return new RawPartition(connection, topic, index);
    }

    final RawPartition partitionOfNewTopic(Map<String, String> settings) throws Exception {
        return new RawPartition(connection, server.createTopic(1, settings));
    }

    /** Appends over a second connection, for when the first one is waiting. */
    final void appendElsewhere(int index, MemoryRecords batch) throws IOException {
        try (Connection other = server.connect()) {
            new RawPartition(other, topic, index).append(batch);
        }
    }

    final List<PartitionData> fetched(FetchRequestData request) throws IOException {
        return fetched(connection.send(request));
    }

    final List<PartitionData> fetched(Connection.Request sent) throws IOException {
        return Responses.partitions(connection.receive(sent, FetchResponseData.class));
    }
}
