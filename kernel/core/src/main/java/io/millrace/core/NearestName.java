package io.millrace.core;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;

/** Finds what a user meant by a name that does not exist. */
public final class NearestName {
    private NearestName() {}

    /**
     * The valid name that is the fewest typing slips away, unless over half of it differs, or one with more
     * or fewer leading parts, as {@code listen.port} is to {@code port}. Ties go to the first in alphabetical order.
     */
    public static Optional<String> to(String name, Collection<String> validNames) {
        String typed = normalize(name);
        String nearest = null;
        int nearestScore = Integer.MAX_VALUE;
        for (String candidate : new TreeSet<>(validNames)) {
            int score = score(typed, normalize(candidate));
            if (score < nearestScore) {
                nearest = candidate;
                nearestScore = score;
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** Sentences that offer the nearest name, if any, and then all of them. For short lists. */
    public static String advice(String name, Collection<String> validNames) {
        String guess = to(name, validNames)
                .map(near -> "Did you mean '" + near + "'? ")
                .orElse("");
        return guess + "Use one of: " + String.join(", ", validNames) + ".";
    }

    private static String normalize(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }

    /** Lower is nearer. Other leading parts rank between two slips and three. */
    private static int score(String typed, String valid) {
        int maxSlips = Math.max(1, valid.length() / 2);
        // Comparing lengths first keeps the work small however long a name a client sends.
        boolean comparable = Math.abs(typed.length() - valid.length()) <= maxSlips;
        int slips = comparable ? slips(typed, valid) : Integer.MAX_VALUE;
        int score = slips <= maxSlips ? 2 * slips : Integer.MAX_VALUE;
        return valid.endsWith("." + typed) || typed.endsWith("." + valid) ? Math.min(score, 5) : score;
    }

    /** The edit distance, where swapping two neighbours counts once. */
    private static int slips(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
