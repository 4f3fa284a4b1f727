package io.millrace.consumer.group.state;

import io.millrace.spi.record.TopicPartition;
import java.util.HashSet;
import java.util.Set;

/**
 * The partitions that the application owns, and those that the group wants it to own. The group's wish changes at any
 * time; the application follows inside {@code poll}, when it has no record in hand. Guarded by the consumer's lock.
 */
public final class Holdings {
    private final Set<TopicPartition> owned = new HashSet<>();
    private final Set<TopicPartition> target = new HashSet<>();
    private boolean lost;
    private boolean settled = true;

    /** Whether the application has nothing to give up or take. */
    public boolean isSettled() {
        return settled;
    }

    /** Whether the group has taken all that is owned without asking. Nothing may be committed for it. */
    public boolean isLost() {
        return lost;
    }

    /** What the application must give up before it takes anything. */
    public Set<TopicPartition> surplus() {
        return lost ? Set.copyOf(owned) : without(owned, target);
    }

    public void release(Set<TopicPartition> partitions) {
        owned.removeAll(partitions);
        update();
    }

    /** Takes and returns what the group has added. That is nothing while there is a surplus. */
    public Set<TopicPartition> acquire() {
        Set<TopicPartition> added = surplus().isEmpty() ? without(target, owned) : Set.of();
        owned.addAll(added);
        update();
        return added;
    }

    void lose() {
        lost = true;
        aimAt(Set.of());
    }

    void aimAt(Set<TopicPartition> partitions) {
        target.clear();
        target.addAll(partitions);
        update();
    }

    void keepOnly(Set<String> topics) {
        target.removeIf(partition -> !topics.contains(partition.topic()));
        update();
    }

    /** What nobody else may be given: all that the application reads, or may start to read at any moment. */
    Set<TopicPartition> claimed() {
        Set<TopicPartition> claimed = new HashSet<>(target);
        if (!lost) {
            claimed.addAll(owned);
        }
        return claimed;
    }

    private void update() {
        lost &= !owned.isEmpty();
        settled = !lost && owned.equals(target);
    }

    private static Set<TopicPartition> without(Set<TopicPartition> all, Set<TopicPartition> some) {
        Set<TopicPartition> rest = new HashSet<>(all);
        rest.removeAll(some);
        return Set.copyOf(rest);
    }
}
