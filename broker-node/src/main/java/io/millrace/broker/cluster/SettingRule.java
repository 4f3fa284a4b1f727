package io.millrace.broker.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The values that one topic setting takes. Immutable. */
public sealed interface SettingRule {
    /** Kafka's types, with the numbers that DescribeConfigs gives them. */
    enum Type {
        BOOLEAN(1),
        STRING(2),
        INT(3),
        LONG(5),
        DOUBLE(6),
        LIST(7);

        private final byte code;

        Type(int code) {
            this.code = (byte) code;
        }

        public byte code() {
            return code;
        }
    }

    Type type();

    /** What to write, as it follows the word "Use". */
    String advice();

    /**
     * The standard spelling of a trimmed value, or empty if it is not allowed.
     *
     * @throws NumberFormatException if it should be a number and is none
     */
    Optional<String> normalize(String value);

    static SettingRule intFrom(int min) {
        return new WholeNumber(Type.INT, min, Integer.MAX_VALUE);
    }

    static SettingRule longFrom(long min) {
        return new WholeNumber(Type.LONG, min, Long.MAX_VALUE);
    }

    /** The items of a value of type {@link Type#LIST}. */
    static List<String> items(String value) {
        return value.isBlank()
                ? List.of()
                : Arrays.stream(value.split(",", -1)).map(String::trim).toList();
    }

    /** Between inclusive bounds. */
    record WholeNumber(Type type, long min, long max) implements SettingRule {
        @Override
        public String advice() {
            return "a whole number from " + min + " to " + max;
        }

        @Override
        public Optional<String> normalize(String value) {
            long number = Long.parseLong(value);
            return number >= min && number <= max ? Optional.of(Long.toString(number)) : Optional.empty();
        }
    }

    /** From 0 to 1. */
    record Ratio() implements SettingRule {
        @Override
        public Type type() {
            return Type.DOUBLE;
        }

        @Override
        public String advice() {
            return "a number from 0 to 1";
        }

        @Override
        public Optional<String> normalize(String value) {
            double number = Double.parseDouble(value);
            return number >= 0 && number <= 1 ? Optional.of(Double.toString(number)) : Optional.empty();
        }
    }

    /** True or false, in any letter case. */
    record Flag() implements SettingRule {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public String advice() {
            return "true or false";
        }

        @Override
        public Optional<String> normalize(String value) {
            return Optional.of(value.toLowerCase(Locale.ROOT)).filter(List.of("true", "false")::contains);
        }
    }

    /** Exactly one of some words. */
    record OneOf(List<String> choices) implements SettingRule {
        @Override
        public Type type() {
            return Type.STRING;
        }

        @Override
        public String advice() {
            return "one of: " + String.join(", ", choices);
        }

        @Override
        public Optional<String> normalize(String value) {
            return Optional.of(value).filter(choices::contains);
        }
    }

    /** One or, as a list, several names of plugins, each perhaps with an argument. The plugins check the rest. */
    record Names(Type type) implements SettingRule {
        private static final int MAX_LENGTH = 500;

        @Override
        public String advice() {
            return (type == Type.LIST ? "comma-separated names of plugins" : "the name of a plugin") + ", in at most "
                    + MAX_LENGTH + " printable characters";
        }

        @Override
        public Optional<String> normalize(String value) {
            if (value.length() > MAX_LENGTH || value.chars().anyMatch(Character::isISOControl)) {
                return Optional.empty();
            }
            return Optional.of(
                    type == Type.LIST
                            ? String.join(",", items(value).stream().distinct().toList())
                            : value);
        }
    }

    /** None, one or more of some words. */
    record AnyOf(List<String> choices) implements SettingRule {
        @Override
        public Type type() {
            return Type.LIST;
        }

        @Override
        public String advice() {
            return "a comma-separated list of: " + String.join(", ", choices);
        }

        @Override
        public Optional<String> normalize(String value) {
            List<String> chosen = items(value).stream().distinct().toList();
            return choices.containsAll(chosen) ? Optional.of(String.join(",", chosen)) : Optional.empty();
        }
    }
}
