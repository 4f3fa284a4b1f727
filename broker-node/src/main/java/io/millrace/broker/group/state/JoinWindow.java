package io.millrace.broker.group.state;

import io.millrace.broker.coordinator.Deadlines;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The classic members that are on their way into a group. A rebalance does not end while this is open: for a moment
 * after the first member, and for as long as newcomers keep following each other closely. Not stored.
 */
final class JoinWindow {
    /** The ids that were handed out with MEMBER_ID_REQUIRED, oldest first, and when each lapses. */
    private final Map<String, Long> invited = new LinkedHashMap<>(0);

    /** From when a newcomer counts as coming alone. */
    private long quietMillis;

    private long closesMillis;
    private long latestCloseMillis;
    private int countedInvitations;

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

    /** How many more there are than at the last call. */
    int takeChangeInInvitations() {
        int change = invited.size() - countedInvitations;
        countedInvitations = invited.size();
        return change;
    }

    void onFirstMember(GroupSettings.Classic settings, long nowMillis) {
        keepOpen(settings.loneJoinDelayMillis(), settings, nowMillis);
    }

    void onNewcomer(GroupSettings.Classic settings, long nowMillis) {
        if (nowMillis < quietMillis) {
            keepOpen(settings.joinQuietMillis(), settings, nowMillis);
        }
        quietMillis = nowMillis + settings.joinQuietMillis();
    }

    private void keepOpen(int forMillis, GroupSettings.Classic settings, long nowMillis) {
        if (!isOpen(nowMillis)) {
            latestCloseMillis = nowMillis + settings.maxJoinDelayMillis();
        }
        closesMillis = Math.min(latestCloseMillis, Math.max(closesMillis, nowMillis + forMillis));
    }

    boolean isOpen(long nowMillis) {
        return nowMillis < closesMillis;
    }

    long closesMillis() {
        return closesMillis;
    }
}
