package io.millrace.broker.group.state;

import static io.millrace.broker.cluster.Refusals.quote;
import static io.millrace.broker.cluster.Refusals.refusal;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.function.Predicate;

/** A subscription's regular expression. RE2/J matches in linear time, and is loaded only when a member gives one. */
final class TopicPattern {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_EXPANDED_LENGTH = 100_000;

    /** Matching takes up to one stack frame for each instruction, and as many steps for each character. */
    private static final int MAX_INSTRUCTIONS = 3000;

    /** A counted repeat, and whether what it repeats may hold repeats of its own. */
    private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}");

    private TopicPattern() {}

    /**
     * @return whether a whole name matches
     * @throws ApiException if the expression is not valid, or too large
     */
    static Predicate<String> compile(String regex) {
        if (regex.length() > MAX_LENGTH || expandedLength(regex) > MAX_EXPANDED_LENGTH) {
            throw tooLarge(regex);
        }
        try {
            Pattern pattern = Pattern.compile(regex);
            if (pattern.programSize() > MAX_INSTRUCTIONS) {
                throw tooLarge(regex);
            }
            return pattern::matches;
        } catch (PatternSyntaxException e) {
            throw refusal(
                    ErrorCode.INVALID_REGULAR_EXPRESSION,
                    "%s is not a valid RE2 expression: %s.",
                    quote(regex),
                    e.getDescription());
        }
    }

    private static ApiException tooLarge(String regex) {
        return refusal(
                ErrorCode.INVALID_REGULAR_EXPRESSION,
                "The expression %s is too large. Use at most %d characters, and smaller counts in {}.",
                quote(regex),
                MAX_LENGTH);
    }

    /** An upper bound. RE2/J writes repeats out, and nested ones could take all the memory. */
    private static double expandedLength(String regex) {
        double ofGroups = 1;
        int ofAtoms = 1;
        Matcher repeat = REPEAT.matcher(regex);
        while (repeat.find()) {
            String upper = repeat.group(3);
            int count = Math.max(1, Integer.parseInt(upper == null || upper.isEmpty() ? repeat.group(2) : upper));
            if (repeat.group(1) != null) {
                ofGroups *= count;
            } else {
                ofAtoms = Math.max(ofAtoms, count);
            }
        }
        return ofGroups * ofAtoms * regex.length();
    }
}
