package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Deadlines;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The classic members that are on their way into a group. The first rebalance waits only a moment for a member that
 * comes alone, and goes on waiting while more keep coming. Not stored.
 */
final class JoinWindow {
    /** The ids that were handed out with MEMBER_ID_REQUIRED, oldest first, and when each lapses. */
    private final Map<String, Long> invited = new LinkedHashMap<>(0);

    private long closesMillis;
    private long latestCloseMillis;

    /** At the limit, the oldest invitation lapses. Its member asks for another. */
    void invite(String memberId, long lapsesMillis, int limit) {
        if (invited.size() >= limit) {
            invited.remove(invited.keySet().iterator().next());
        }
        invited.put(memberId, lapsesMillis);
    }

    boolean isInvited(String memberId) {
        return invited.containsKey(memberId);
    }

    /** Returns whether there was such an invitation. */
    boolean withdraw(String memberId) {
        return invited.remove(memberId) != null;
    }

    /** Drops the invitations that have lapsed, and returns when the next does. */
    long expire(long nowMillis) {
        invited.values().removeIf(lapsesMillis -> lapsesMillis <= nowMillis);
        return invited.isEmpty() ? Deadlines.NEVER : Collections.min(invited.values());
    }

    void onFirstMember(GroupSettings.Classic settings, long nowMillis) {
        latestCloseMillis = nowMillis + settings.maxJoinDelayMillis();
        closesMillis = Math.min(latestCloseMillis, nowMillis + settings.loneJoinDelayMillis());
        if (!invited.isEmpty()) {
            onNewcomer(settings, nowMillis);
        }
    }

    void onNewcomer(GroupSettings.Classic settings, long nowMillis) {
        if (isOpen(nowMillis)) {
            closesMillis = Math.min(latestCloseMillis, Math.max(closesMillis, nowMillis + settings.joinQuietMillis()));
        }
    }

    boolean isOpen(long nowMillis) {
        return nowMillis < closesMillis;
    }

    long closesMillis() {
        return closesMillis;
    }
}
