package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Responses.assertAppendedAt;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.junit.jupiter.api.Test;

class FramingIT extends WireFixture {
    @Test
    void w6AnswersAQuickRequestOnlyAfterTheWaitingFetchBeforeIt() throws Exception {
        var slow = connection.send(Requests.waiting(Requests.fetch(topic, Requests.at(0, 0))));
        var quick = connection.send(Requests.metadata(topic.name()));

        appendElsewhere(1, Batches.of("not awaited"));
        assertThat(connection.hasUnreadResponse()).isFalse();
        appendElsewhere(0, Batches.of("awaited"));

        assertThat(Batches.values(only(fetched(slow)))).containsExactly("awaited");
        assertThat(connection.receive(quick, MetadataResponseData.class).topics())
                .hasSize(1);
    }

    @Test
    void w6AnswersManyRequestsFromOneWriteInOrder() throws Exception {
        List<String> values = Texts.numbered(200);
        var requests = new ArrayList<Connection.Request>();
        var bytes = new ByteArrayOutputStream();
        for (String value : values) {
            requests.add(connection.frame(Requests.produce(topic, Batches.of(value))));
            requests.add(connection.frame(Requests.metadata()));
        }
        requests.forEach(request -> bytes.writeBytes(request.bytes()));

        connection.write(bytes.toByteArray());

        for (int offset = 0; offset < values.size(); offset++) {
            assertAppendedAt(produced(requests.get(2 * offset)), offset);
            assertThat(connection
                            .receive(requests.get(2 * offset + 1), MetadataResponseData.class)
                            .brokers())
                    .hasSize(1);
        }
        assertThat(partition.values()).isEqualTo(values);
    }

    @Test
    void servesARequestSplitAtAnyByte() throws Exception {
        var produce = Requests.produce(topic, Batches.of("split"));
        int length = connection.frame(produce).bytes().length;
        for (int cut = 1; cut < length; cut++) {
            // The first part shares a write with a whole request, whose answer shows that the broker has read it.
            var probe = connection.frame(Requests.metadata());
            var request = connection.frame(produce);
            connection.write(ByteBuffer.allocate(probe.bytes().length + cut)
                    .put(probe.bytes())
                    .put(request.bytes(), 0, cut)
                    .array());
            connection.receive(probe, MetadataResponseData.class);
            connection.write(Arrays.copyOfRange(request.bytes(), cut, length));

            assertAppendedAt(produced(request), cut - 1);
        }
        assertThat(partition.values()).hasSize(length - 1).containsOnly("split");
    }

    @Test
    void servesARequestThatArrivesByteByByte() throws Exception {
        var request = connection.frame(Requests.produce(topic, Batches.of("drip")));

        for (byte next : request.bytes()) {
            connection.write(new byte[] {next});
        }

        assertAppendedAt(produced(request), 0);
    }

    @Test
    void aHalfSentFrameHoldsUpNobodyAndStoresNothing() throws Exception {
        try (Connection stalled = server.connect()) {
            byte[] frame = stalled.frame(Requests.produce(topic, Batches.of("never whole")))
                    .bytes();
            stalled.write(Arrays.copyOf(frame, frame.length - 1));

            partition.append(Batches.of("while stalled"));
        }
        partition.append(Batches.of("after hanging up"));

        assertThat(partition.values()).containsExactly("while stalled", "after hanging up");
    }

    @Test
    void largeFramesThatAreAbandonedGiveTheirMemoryBack() throws Exception {
        for (int round = 0; round < 100; round++) {
            try (Connection abandoned = server.connect()) {
                byte[] start = abandoned
                        .frame(Requests.produce(topic, Batches.of("abandoned")))
                        .bytes();
                abandoned.write(ByteBuffer.wrap(start).putInt(0, 16 << 20).array());
            }
        }
        String large = Texts.random(900_000);

        appendElsewhere(0, Batches.of(large));

        assertThat(partition.values()).containsExactly(large);
    }

    @Test
    void aClientThatReadsNoResponsesHoldsUpNobody() throws Exception {
        partition.append(Batches.of(Texts.random(900_000)));
        try (Connection deaf = server.connect()) {
            for (int round = 0; round < 200; round++) {
                deaf.send(Requests.fetch(topic, Requests.at(0, 0)));
            }

            assertAppendedAt(partition.produce(Batches.of("while blocked")), 1);
            assertThat(partition.values()).hasSize(2);
        }
    }

    @Test
    void aClientThatLeavesWhileItsFetchWaitsHarmsNobody() throws Exception {
        try (Connection leaving = server.connect()) {
            leaving.send(Requests.waiting(Requests.fetch(topic, Requests.at(0, 0))));
        }

        assertAppendedAt(partition.produce(Batches.of("for nobody")), 0);
    }

    private PartitionProduceResponse produced(Connection.Request request) throws IOException {
        return only(partitions(connection.receive(request, ProduceResponseData.class)));
    }
}
