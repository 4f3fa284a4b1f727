package io.millrace.acceptance.wire;

import static io.millrace.acceptance.support.Requests.at;
import static io.millrace.acceptance.support.Requests.fetch;
import static io.millrace.acceptance.support.Requests.waiting;
import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Batches;
import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.ForgottenTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FetchSessionIT extends WireFixture {
    private static final int OPEN = 0;
    private static final int CLOSE = -1;

    private int sessionId;
    private int epoch;

    @BeforeEach
    void openSession() throws IOException {
        FetchResponseData opened = open();
        assertThat(partitions(opened)).hasSize(2);
        sessionId = opened.sessionId();
        assertThat(sessionId).isNotZero();
    }

    @Test
    void f6ListsOnlyThePartitionsThatChanged() throws Exception {
        assertThat(fetched(next())).isEmpty();

        partition(1).append(Batches.of("news"));

        PartitionData changed = only(fetched(next()));
        assertThat(changed.partitionIndex()).isEqualTo(1);
        assertThat(Batches.values(changed)).containsExactly("news");
    }

    @Test
    void f6SendsRecordsAgainUntilTheClientMovesItsOffset() throws Exception {
        partition.append(Batches.of("news"));

        assertThat(Batches.values(only(fetched(next())))).containsExactly("news");
        assertThat(Batches.values(only(fetched(next())))).containsExactly("news");
        assertThat(fetched(next(at(0, 1)))).isEmpty();
    }

    @Test
    void f6AddsAPartitionAndDropsAForgottenOne() throws Exception {
        partition(0).append(Batches.of("forgotten"));
        partition(2).append(Batches.of("added"));
        var forgotten = new ForgottenTopic()
                .setTopic(topic.name())
                .setTopicId(topic.id())
                .setPartitions(List.of(0));

        var fetched = fetched(next(at(2, 0)).setForgottenTopicsData(List.of(forgotten)));

        assertThat(Batches.values(only(fetched))).containsExactly("added");
        assertThat(fetched(next(at(2, 1)))).isEmpty();
    }

    @Test
    void f6ReportsALogStartThatMoved() throws Exception {
        partition.append(Batches.of("a", "b"));
        fetched(next(at(0, 2)));

        server.deleteRecordsBefore(topic.partition(0), 1);

        assertThat(only(fetched(next())).logStartOffset()).isEqualTo(1);
    }

    @Test
    void f6StarvesNoPartitionWhenOnlyOneFitsInAResponse() throws Exception {
        partition(0).append(Batches.of("a"), Batches.of("b"));
        partition(1).append(Batches.of("c"));

        var served = new ArrayList<String>();
        fetched(next().setMaxBytes(1)).forEach(data -> served.addAll(Batches.values(data)));
        fetched(next(at(0, 1)).setMaxBytes(1)).forEach(data -> served.addAll(Batches.values(data)));

        assertThat(served).containsExactly("a", "c");
    }

    @Test
    void f3HoldsAnIncrementalFetchThatListsNoPartition() throws Exception {
        var request = connection.send(waiting(next()));

        appendElsewhere(2, Batches.of("outside the session"));
        assertThat(connection.hasUnreadResponse()).isFalse();
        appendElsewhere(1, Batches.of("inside"));

        assertThat(Batches.values(only(fetched(request)))).containsExactly("inside");
    }

    @Test
    void f6ChecksTheLeaderEpochOnEveryFetch() throws Exception {
        int future = partition.leaderEpoch() + 1;

        assertError(
                only(fetched(next(at(0, 0).setCurrentLeaderEpoch(future)))).errorCode(), Errors.UNKNOWN_LEADER_EPOCH);
        assertError(only(fetched(next())).errorCode(), Errors.UNKNOWN_LEADER_EPOCH);
    }

    @Test
    void f6RefusesAWrongSessionEpochOrId() throws Exception {
        assertError(
                errorOf(fetch(topic).setSessionId(sessionId).setSessionEpoch(7)), Errors.INVALID_FETCH_SESSION_EPOCH);
        assertError(errorOf(next().setSessionId(sessionId ^ 0x5555)), Errors.FETCH_SESSION_ID_NOT_FOUND);
    }

    @Test
    void f6ClosesASessionOnRequest() throws Exception {
        var closing = fetch(topic, at(0, 0)).setSessionId(sessionId).setSessionEpoch(CLOSE);

        FetchResponseData response = connection.call(closing, FetchResponseData.class);

        assertThat(response.sessionId()).isZero();
        assertThat(partitions(response)).hasSize(1);
        assertError(errorOf(next()), Errors.FETCH_SESSION_ID_NOT_FOUND);
    }

    @Test
    @MillraceOnly("Kafka keeps sessions in one cache for all connections")
    void f6KeepsOneSessionForAConnection() throws Exception {
        int newerId = open().sessionId();

        assertThat(newerId).isNotIn(0, sessionId);
        assertError(errorOf(next()), Errors.FETCH_SESSION_ID_NOT_FOUND);
        assertError(errorOf(fetch(topic).setSessionId(newerId).setSessionEpoch(1)), Errors.NONE);
    }

    @Test
    @MillraceOnly("Kafka keeps sessions in one cache for all connections")
    void f6HidesASessionFromOtherConnections() throws Exception {
        FetchRequestData request = next();
        try (Connection other = server.connect()) {
            assertError(other.call(request, FetchResponseData.class).errorCode(), Errors.FETCH_SESSION_ID_NOT_FOUND);
        }
        assertError(errorOf(request), Errors.NONE);
    }

    private FetchResponseData open() throws IOException {
        return connection.call(fetch(topic, at(0, 0), at(1, 0)).setSessionEpoch(OPEN), FetchResponseData.class);
    }

    private FetchRequestData next(FetchPartition... changed) {
        return fetch(topic, changed).setSessionId(sessionId).setSessionEpoch(++epoch);
    }

    private short errorOf(FetchRequestData request) throws IOException {
        return connection.call(request, FetchResponseData.class).errorCode();
    }
}
