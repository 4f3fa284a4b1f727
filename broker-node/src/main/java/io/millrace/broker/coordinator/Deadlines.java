package io.millrace.broker.coordinator;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** At most one deadline for each key, for a {@link StateMachine}. Equal deadlines come in the order they were set. */
public final class Deadlines<K> {
    public static final long NEVER = Long.MAX_VALUE;

    private record Entry<K>(long atMillis, long order, K key) implements Comparable<Entry<K>> {
        @Override
        public int compareTo(Entry<K> other) {
            return atMillis != other.atMillis
                    ? Long.compare(atMillis, other.atMillis)
                    : Long.compare(order, other.order);
        }
    }

    private final Map<K, Entry<K>> byKey = new HashMap<>();
    private final NavigableSet<Entry<K>> inOrder = new TreeSet<>();
    private long entriesMade;

    /** @param atMillis {@link #NEVER} forgets the key */
    public void set(K key, long atMillis) {
        Entry<K> old = byKey.remove(key);
        if (old != null) {
            inOrder.remove(old);
        }
        if (atMillis != NEVER) {
            var entry = new Entry<>(atMillis, entriesMade++, key);
            byKey.put(key, entry);
            inOrder.add(entry);
        }
    }

    /** Sets a deadline unless the key has an earlier one. */
    public void setNoLaterThan(K key, long atMillis) {
        Entry<K> old = byKey.get(key);
        if (old == null || atMillis < old.atMillis()) {
            set(key, atMillis);
        }
    }

    public long next() {
        return inOrder.isEmpty() ? NEVER : inOrder.first().atMillis();
    }

    /** The key of the {@link #next} deadline, which there must be. */
    public K nextKey() {
        return inOrder.first().key();
    }
}
