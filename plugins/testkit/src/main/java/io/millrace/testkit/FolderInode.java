package io.millrace.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A folder: the entries that readers see, the durable ones, and the changes between. Guarded by the disk's lock. */
final class FolderInode implements Inode {
    private final SortedMap<String, Inode> entries = new TreeMap<>();
    private final Map<String, Inode> durable = new HashMap<>();
    /** Each is one atomic step: the new inode of each name that it touches, or null where it removes the name. */
    private final List<Map<String, @Nullable Inode>> unsynced = new ArrayList<>();

    Set<String> names() {
        return entries.keySet();
    }

    @Nullable
    Inode get(String name) {
        return entries.get(name);
    }

    /** Adds or replaces an entry, or with null removes it. */
    void set(String name, @Nullable Inode inode) {
        change(Collections.singletonMap(name, inode));
    }

    void rename(String from, String to) {
        Map<String, @Nullable Inode> step = new HashMap<>();
        step.put(from, null);
        step.put(to, entries.get(from));
        change(step);
    }

    private void change(Map<String, @Nullable Inode> step) {
        apply(step, entries);
        unsynced.add(step);
    }

    private static void apply(Map<String, @Nullable Inode> step, Map<String, Inode> target) {
        step.forEach((name, inode) -> target.compute(name, (sameName, old) -> inode));
    }

    @Override
    public long usedBytes() {
        return entries.values().stream().mapToLong(Inode::usedBytes).sum();
    }

    @Override
    public void sync() {
        unsynced.forEach(step -> apply(step, durable));
        unsynced.clear();
    }

    /** Steps survive in any order, except that none overtakes an earlier one on the same name. */
    @Override
    public void losePower(Survival survival) {
        double chance = survival.drawChance();
        Set<String> lostNames = new HashSet<>();
        for (Map<String, @Nullable Inode> step : unsynced) {
            if (survival.random().nextDouble() < chance && Collections.disjoint(lostNames, step.keySet())) {
                apply(step, durable);
            } else {
                lostNames.addAll(step.keySet());
            }
        }
        unsynced.clear();
        entries.clear();
        entries.putAll(durable);
        entries.values().forEach(entry -> entry.losePower(survival.ofEntry()));
    }
}
