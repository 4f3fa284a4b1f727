package io.millrace.consumer.group.state;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stay in a group, from joining to leaving. It says what to send to the coordinator, and turns the answers into the
 * target of its {@link Holdings}. A subclass supplies the protocol. Guarded by the consumer's lock.
 */
public abstract sealed class Membership permits HeartbeatMembership, ClassicMembership {
    /** What an answer asks of the caller. */
    public enum Outcome {
        CARRY_ON,
        FIND_COORDINATOR,
        USE_CLASSIC_PROTOCOL
    }

    final MemberSettings settings;
    final Holdings holdings;
    final Catalog catalog;
    Set<String> topics = Set.of();

    private @Nullable Request<?> inFlight;
    private long notBeforeMillis = Long.MIN_VALUE;
    private boolean leaving;
    private boolean left;

    Membership(MemberSettings settings, Holdings holdings, Catalog catalog) {
        this.settings = settings;
        this.holdings = holdings;
        this.catalog = catalog;
    }

    public final void subscribe(Set<String> topics) {
        if (!topics.equals(this.topics)) {
            this.topics = Set.copyOf(topics);
            holdings.keepOnly(this.topics);
            onResubscribed();
        }
    }

    /** The request to send now, if any. Its fate must be told to {@link #onResponse} or {@link #onSilence}. */
    public final @Nullable Request<?> nextRequest(long nowMillis) {
        if (left || inFlight != null || nowMillis < notBeforeMillis) {
            return null;
        }
        inFlight = leaving ? farewell() : dueRequest(nowMillis);
        return inFlight;
    }

    /** @throws ApiException if the group refuses this member for good */
    public final Outcome onResponse(Request<?> request, Response response, long nowMillis) {
        if (!settle(request)) {
            return Outcome.CARRY_ON;
        }
        ErrorCode error = errorOf(response);
        if (error.isRetriable()) {
            retryLater(nowMillis);
            return error == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS ? Outcome.CARRY_ON : Outcome.FIND_COORDINATOR;
        }
        left = leaving;
        return left ? Outcome.CARRY_ON : accept(response, error, nowMillis);
    }

    /** The request may or may not have arrived. */
    public final void onSilence(Request<?> request, long nowMillis) {
        if (settle(request)) {
            retryLater(nowMillis);
        }
    }

    /** Does not wait for an answer that is due, since that to a classic join can take minutes. */
    public final void leave() {
        holdings.lose();
        leaving = true;
        left = farewell() == null;
        inFlight = null;
        notBeforeMillis = Long.MIN_VALUE;
    }

    public final boolean isLeaving() {
        return leaving;
    }

    public final boolean hasLeft() {
        return left;
    }

    /** Null while the coordinator would not recognize this member. */
    public abstract @Nullable Identity identity();

    abstract @Nullable Request<?> dueRequest(long nowMillis);

    /** Null if there is nothing to tell. */
    abstract @Nullable Request<?> farewell();

    abstract ErrorCode errorOf(Response response);

    /** Takes a success, or an error that sending the same again would not cure. */
    abstract Outcome accept(Response response, ErrorCode error, long nowMillis);

    void onResubscribed() {}

    /** The last request may have had no effect. */
    abstract void doubtLastRequest();

    final void retryLater(long nowMillis) {
        notBeforeMillis = nowMillis + settings.retryBackoffMillis();
        doubtLastRequest();
    }

    static ApiException refusal(ErrorCode error, @Nullable String brokerMessage) {
        String advice = switch (error) {
            case FENCED_INSTANCE_ID, UNRELEASED_INSTANCE_ID ->
                " Another consumer has this group.instance.id. Give each its own.";
            case INCONSISTENT_GROUP_PROTOCOL ->
                " Its other members must list the cooperative-sticky assignor in partition.assignment.strategy.";
            case INVALID_SESSION_TIMEOUT -> " Set session.timeout.ms within the broker's bounds.";
            default -> "";
        };
        return new ApiException(error, ((brokerMessage == null ? "" : brokerMessage) + advice).strip());
    }

    @SuppressWarnings("ReferenceEquality") // An abandoned request may equal the current one.
    private boolean settle(Request<?> request) {
        boolean isCurrent = request == inFlight;
        if (isCurrent) {
            inFlight = null;
        }
        return isCurrent;
    }
}
