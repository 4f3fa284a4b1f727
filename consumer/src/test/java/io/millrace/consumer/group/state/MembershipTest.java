package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.consumer.group.state.Membership.Outcome;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.Assignment;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse.TopicPartitions;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.Response;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MembershipTest {
    private static final MemberSettings STATIC =
            new MemberSettings("group", MemberSettings.Protocol.CONSUMER, "pod-1", null, 1000, 1000, 50, 10);

    private final FixedCatalog catalog = new FixedCatalog();
    private final Holdings holdings = new Holdings();
    private final Membership member = new HeartbeatMembership(STATIC, holdings, catalog, "id");

    @Test
    void fallsBackToTheClassicProtocolWhenTheBrokerHasTurnedKip848Off() {
        assertThat(exchange(member, 0, refusal(ErrorCode.UNSUPPORTED_VERSION))).isEqualTo(Outcome.USE_CLASSIC_PROTOCOL);
    }

    @Test
    void looksForTheCoordinatorAgainAndBacksOff() {
        assertThat(exchange(member, 0, refusal(ErrorCode.NOT_COORDINATOR))).isEqualTo(Outcome.FIND_COORDINATOR);

        assertThat(member.nextRequest(9)).isNull();
        assertThat(member.nextRequest(10)).isNotNull();
    }

    @Test
    void aDuplicateInstanceIdIsFatalAndSaysWhatToDo() {
        assertThatThrownBy(() -> exchange(member, 0, refusal(ErrorCode.UNRELEASED_INSTANCE_ID)))
                .hasMessageContaining("Give each its own");
    }

    @Test
    void takesAnAssignedTopicOnceItsNameIsKnownAndKeepsItThroughAGapInTheCatalog() {
        var assignment = new ConsumerGroupHeartbeatResponse()
                .memberEpoch(1)
                .heartbeatIntervalMs(50)
                .assignment(new Assignment()
                        .topicPartitions(List.of(new TopicPartitions()
                                .topicId(FixedCatalog.idOf("a"))
                                .partitions(List.of(0)))));
        member.subscribe(Set.of("a"));
        exchange(member, 0, assignment);
        assertThat(holdings.acquire()).isEmpty();

        catalog.counts.put("a", 1);
        exchange(member, 1, new ConsumerGroupHeartbeatResponse().memberEpoch(1));
        assertThat(holdings.acquire()).containsExactly(new TopicPartition("a", 0));

        catalog.counts.clear();
        exchange(member, 100, assignment);
        assertThat(holdings.surplus()).isEmpty();
    }

    @Test
    void aStaticMemberLeavesItsPlaceOpen() {
        member.leave();
        assertThat(((ConsumerGroupHeartbeatRequest) member.nextRequest(0)).memberEpoch())
                .isEqualTo(-2);

        Membership classic = new ClassicMembership(STATIC, holdings, catalog);
        exchange(classic, 0, new JoinGroupResponse().memberId("id").generationId(1));
        classic.leave();
        assertThat(classic.hasLeft()).isTrue();
        assertThat(classic.nextRequest(1)).isNull();
    }

    private static Response refusal(ErrorCode error) {
        return new ConsumerGroupHeartbeatResponse().errorCode(error.code());
    }

    private static Outcome exchange(Membership membership, long nowMillis, Response response) {
        return membership.onResponse(membership.nextRequest(nowMillis), response, nowMillis);
    }
}
