package io.millrace.broker.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatResponse;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A member on the consumer protocol. */
final class SimulatedConsumer extends SimulatedMember {
    private Set<TopicPartition> told = Set.of();
    private int epoch;
    private boolean mustReport;

    SimulatedConsumer(ShardFixture shard, Random random, String instanceId, List<String> topics) {
        super(shard, random, instanceId, topics);
        id = "consumer-" + random.nextLong();
    }

    @Override
    void act() {
        inUse.addAll(told);
        if (getsToIt() && inUse.retainAll(told)) {
            mustReport = true;
        }
        ConsumerGroupHeartbeatRequest request = epoch == 0
                ? Requests.enter(id, topics.toArray(String[]::new))
                : mustReport ? Requests.beat(id, epoch, inUse) : Requests.beat(id, epoch);
        call(() -> shard.send(request.instanceId(instanceId)), this::onResponse, this::onError);
    }

    /** A retry always lists the partitions. */
    @Override
    boolean mayRepeat() {
        return mustReport;
    }

    private void onResponse(ConsumerGroupHeartbeatResponse response) {
        mustReport = false;
        epoch = response.memberEpoch();
        if (response.assignment() != null && !Requests.assignmentIn(response).equals(told)) {
            told = Requests.assignmentIn(response);
            mustReport = true;
        }
    }

    private void onError(ErrorCode error) {
        assertThat(error).as("lost messages alone fence nobody").isNotEqualTo(ErrorCode.FENCED_MEMBER_EPOCH);
        mustReport = true;
        if (error == ErrorCode.UNKNOWN_MEMBER_ID) {
            epoch = 0;
            told = Set.of();
            inUse.clear();
        }
    }

    @Override
    void leave() {
        var unused = shard.send(Requests.beat(id, instanceId == null ? -1 : -2).instanceId(instanceId));
    }

    @Override
    int epoch() {
        return epoch;
    }
}
