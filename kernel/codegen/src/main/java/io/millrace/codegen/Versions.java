package io.millrace.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of message versions, both ends included. */
record Versions(int lowest, int highest) {
    static final Versions NONE = new Versions(0, -1);
    static final Versions ALL = new Versions(0, Short.MAX_VALUE);

    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:(\\+)|-(\\d{1,4}))?");

    /** Understands {@code none}, {@code 3}, {@code 3-7} and {@code 3+}. */
    static Optional<Versions> parse(String text) {
        if (text.equals("none")) {
            return Optional.of(NONE);
        }
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            return Optional.empty();
        }
        int lowest = Integer.parseInt(range.group(1));
        if (range.group(2) != null) {
            return Optional.of(new Versions(lowest, ALL.highest));
        }
        int highest = range.group(3) == null ? lowest : Integer.parseInt(range.group(3));
        return highest < lowest ? Optional.empty() : Optional.of(new Versions(lowest, highest));
    }

    boolean isEmpty() {
        return highest < lowest;
    }

    boolean isOpenEnded() {
        return highest == ALL.highest;
    }

    boolean covers(Versions other) {
        return other.isEmpty() || (lowest <= other.lowest && other.highest <= highest);
    }

    Versions intersect(Versions other) {
        return new Versions(Math.max(lowest, other.lowest), Math.min(highest, other.highest));
    }

    /** The shortest Java expression for "{@code version} is in this range", given that it is in {@code known}. */
    String conditionWithin(Versions known) {
        if (intersect(known).isEmpty()) {
            return "false";
        }
        List<String> bounds = new ArrayList<>();
        if (lowest > known.lowest) {
            bounds.add("version >= " + lowest);
        }
        if (highest < known.highest) {
            bounds.add("version <= " + highest);
        }
        return bounds.isEmpty() ? "true" : String.join(" && ", bounds);
    }

    @Override
    public String toString() {
        if (isEmpty()) {
            return "none";
        }
        if (isOpenEnded()) {
            return lowest + "+";
        }
        return lowest == highest ? String.valueOf(lowest) : lowest + "-" + highest;
    }
}
