package io.millrace.broker.group.state;

import java.util.List;
import java.util.TreeSet;

/**
 * The topics that a member wants.
 *
 * @param names sorted
 * @param regex empty for none
 */
record Subscription(List<String> names, String regex) {
    static List<String> sorted(List<String> names) {
        return List.copyOf(new TreeSet<>(names));
    }
}
