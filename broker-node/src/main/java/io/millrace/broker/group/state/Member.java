package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Deadlines;
import io.millrace.broker.coordinator.Reply;
import io.millrace.broker.coordinator.Step;
import io.millrace.broker.stored.MemberValue;
import io.millrace.broker.stored.MemberValue.MemberProtocol;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.SyncGroupResponse;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A member's profile, with what is not stored: its deadlines and the requests that wait. */
final class Member {
    private final String id;
    private MemberValue profile;
    private int sessionTimeoutMillis;
    private long heardMillis;
    private long actByMillis = Deadlines.NEVER;
    private @Nullable Subscription subscription;
    private @Nullable Reply<JoinGroupResponse> join;
    private @Nullable Reply<SyncGroupResponse> sync;

    Member(String id, MemberValue profile) {
        this.id = id;
        this.profile = profile;
    }

    void update(MemberValue next, int consumerSessionTimeoutMillis, long nowMillis) {
        profile = next;
        subscription = null;
        sessionTimeoutMillis = isClassic() ? next.sessionTimeoutMs() : consumerSessionTimeoutMillis;
        heardMillis = nowMillis;
    }

    String id() {
        return id;
    }

    MemberValue profile() {
        return profile;
    }

    boolean isClassic() {
        return !profile.protocols().isEmpty();
    }

    boolean isStatic() {
        return profile.instanceId() != null;
    }

    /** Null if the member does not support the protocol. */
    byte @Nullable [] metadataFor(String protocolName) {
        for (MemberProtocol protocol : profile.protocols()) {
            if (protocol.name().equals(protocolName)) {
                return protocol.metadata();
            }
        }
        return null;
    }

    MemberProtocol preferredProtocol() {
        return profile.protocols().get(0);
    }

    /** Null for a classic member whose metadata is not that of a consumer. */
    @Nullable
    Subscription subscription() {
        if (subscription == null) {
            subscription = isClassic()
                    ? ConsumerBytes.subscription(preferredProtocol().metadata())
                    : new Subscription(profile.topicNames(), profile.topicRegex());
        }
        return subscription;
    }

    void onHeard(long nowMillis) {
        heardMillis = nowMillis;
    }

    /** Starts the rebalance time-out, unless it is running. */
    void expectAction(long nowMillis) {
        actByMillis = Math.min(actByMillis, nowMillis + profile.rebalanceTimeoutMs());
    }

    void onAction() {
        actByMillis = Deadlines.NEVER;
    }

    /** When the member is to be removed. One whose request waits here cannot send heartbeats. */
    long deadline() {
        return awaitsJoin() || awaitsSync()
                ? Deadlines.NEVER
                : Math.min(heardMillis + sessionTimeoutMillis, actByMillis);
    }

    /** A join whose metadata could not be stored does not count, or the leader would assign from the old. */
    boolean awaitsJoin() {
        return join != null && !join.isAborted();
    }

    boolean awaitsSync() {
        return sync != null && !sync.isAborted();
    }

    void holdJoin(Reply<JoinGroupResponse> reply, Step<GroupRecord> step) {
        refuseWaiting(GroupErrors.rebalancing(), step);
        join = reply;
    }

    void holdSync(Reply<SyncGroupResponse> reply, Step<GroupRecord> step) {
        refuseWaiting(GroupErrors.rebalancing(), step);
        sync = reply;
    }

    void answerJoin(JoinGroupResponse response, Step<GroupRecord> step) {
        step.answer(Objects.requireNonNull(join), response);
        join = null;
        heardMillis = step.nowMillis();
    }

    void answerSync(SyncGroupResponse response, Step<GroupRecord> step) {
        step.answer(Objects.requireNonNull(sync), response);
        sync = null;
        heardMillis = step.nowMillis();
    }

    void refuseWaiting(ApiException reason, Step<GroupRecord> step) {
        Reply<?> waiting = join != null ? join : sync;
        if (waiting != null) {
            step.refuse(waiting, reason);
            join = null;
            sync = null;
            heardMillis = step.nowMillis();
        }
    }
}
