package io.millrace.consumer.group;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.Client;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.Network.Lane;
import io.millrace.consumer.group.state.Catalog;
import io.millrace.consumer.group.state.ClassicMembership;
import io.millrace.consumer.group.state.HeartbeatMembership;
import io.millrace.consumer.group.state.Holdings;
import io.millrace.consumer.group.state.Identity;
import io.millrace.consumer.group.state.MemberSettings;
import io.millrace.consumer.group.state.Membership;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.consumer.runtime.TopicWatch;
import io.millrace.core.OneLine;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.MalformedMessageException;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the consumer in its group for as long as the application polls: it picks the protocol, and carries the
 * messages of one {@link Membership} after another. Guarded by the consumer's lock, and sends on the I/O thread.
 */
public final class Member {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);

    private final Client client;
    private final Monitor monitor;
    private final Coordinator coordinator;
    private final Subscription subscription;
    private final MemberSettings settings;
    private final Catalog catalog;
    private final Holdings holdings = new Holdings();

    private @Nullable Membership membership;
    private @Nullable MillraceException refusal;
    private boolean usesClassic;
    private boolean wantsIn;
    private long lastPollNanos;

    public Member(
            Client client,
            Monitor monitor,
            Coordinator coordinator,
            Subscription subscription,
            TopicWatch watch,
            MemberSettings settings) {
        this.client = client;
        this.monitor = monitor;
        this.coordinator = coordinator;
        this.subscription = subscription;
        this.settings = settings;
        catalog = new ViewCatalog(watch.newInterest());
        usesClassic = settings.protocol() == MemberSettings.Protocol.CLASSIC;
    }

    public Holdings holdings() {
        return holdings;
    }

    /** A sign of life from the application. Throws if the group has refused this member since it last subscribed. */
    public void onPoll(long nowNanos) {
        if (refusal != null) {
            throw refusal;
        }
        lastPollNanos = nowNanos;
        if (!wantsIn && subscription.isActive()) {
            wantsIn = true;
            client.io().wakeUp();
        }
    }

    /** Takes effect on the holdings at once, so that no more is delivered of a topic that was dropped. */
    public void onSubscriptionChanged() {
        refusal = null;
        if (membership != null) {
            membership.subscribe(subscription.topics());
        }
    }

    /** Whatever is still owned counts as lost. */
    public void leave() {
        wantsIn = false;
        if (membership != null && !membership.isLeaving()) {
            membership.leave();
            client.io().wakeUp();
        }
    }

    public boolean hasLeft() {
        return membership == null;
    }

    /** Null while a commit would speak for partitions that others may have. */
    @Nullable
    Identity identity() {
        if (!subscription.isActive()) {
            return Identity.NONE;
        }
        return membership == null || membership.isLeaving() || holdings.isLost() ? null : membership.identity();
    }

    public void advance(long nowNanos) {
        if (wantsIn && NANOSECONDS.toMillis(nowNanos - lastPollNanos) > settings.maxPollIntervalMillis()) {
            LOG.warn(
                    "Leaving group '{}' until the next poll, since the last was over {} ms ago. Lower max.poll.records,"
                            + " or raise max.poll.interval.ms.",
                    OneLine.escape(settings.groupId()),
                    settings.maxPollIntervalMillis());
            leave();
        }
        if (membership != null && membership.isLeaving() && (membership.hasLeft() || coordinator.isOutOfReach())) {
            membership = null;
        }
        boolean mayJoin =
                wantsIn && subscription.hasLooked() && !subscription.topics().isEmpty();
        if (membership == null && !mayJoin) {
            return;
        }
        // A classic join may be holding up the other connection.
        boolean overtakes = usesClassic && membership != null && membership.isLeaving();
        BrokerLink link = coordinator.link(overtakes ? Lane.LOOKUP : Lane.COORDINATOR, nowNanos, this::onRefusal);
        if (link == null) {
            return;
        }
        Membership current = membership != null ? membership : join(link);
        current.subscribe(subscription.topics());
        Request<?> request = current.nextRequest(NANOSECONDS.toMillis(nowNanos));
        if (request != null) {
            send(link, current, request);
        }
    }

    private Membership join(BrokerLink link) {
        usesClassic |= version(link, ApiKey.CONSUMER_GROUP_HEARTBEAT) == BrokerLink.UNSUPPORTED;
        membership = usesClassic
                ? new ClassicMembership(settings, holdings, catalog)
                : new HeartbeatMembership(
                        settings, holdings, catalog, UUID.randomUUID().toString());
        return membership;
    }

    private <R extends Response> void send(BrokerLink link, Membership sender, Request<R> request) {
        ApiKey api = request.apiKey();
        short version = version(link, api);
        if (version == BrokerLink.UNSUPPORTED) {
            onRefusal(link.unsupported(api));
            return;
        }
        boolean awaitsOthers = api == ApiKey.JOIN_GROUP || api == ApiKey.SYNC_GROUP;
        long waitNanos = awaitsOthers ? MILLISECONDS.toNanos(settings.maxPollIntervalMillis()) : 0;
        link.send(
                request, version, waitNanos, monitor.handler(response -> onResponse(sender, request, response), () -> {
                    sender.onSilence(request, nowMillis());
                    coordinator.forget();
                }));
    }

    private void onResponse(Membership sender, Request<?> request, Response response) {
        try {
            switch (sender.onResponse(request, response, nowMillis())) {
                case CARRY_ON -> {}
                case FIND_COORDINATOR -> coordinator.forget();
                case USE_CLASSIC_PROTOCOL -> {
                    usesClassic = true;
                    membership = null;
                }
            }
        } catch (ApiException e) {
            onRefusal(new BrokerException(
                    "Group '" + settings.groupId() + "' refused this consumer", e.error(), e.getMessage()));
        } catch (MalformedMessageException e) {
            onRefusal(new MillraceException("Another member of the group sent what cannot be read.", e));
        }
    }

    private void onRefusal(MillraceException cause) {
        leave();
        membership = null;
        refusal = cause;
    }

    private short version(BrokerLink link, ApiKey api) {
        // An older version would drop the instance id in silence.
        int lowest = api == ApiKey.JOIN_GROUP && settings.instanceId() != null ? 5 : 0;
        return link.version(api, lowest, api.highestVersion());
    }

    private static long nowMillis() {
        return NANOSECONDS.toMillis(System.nanoTime());
    }
}
