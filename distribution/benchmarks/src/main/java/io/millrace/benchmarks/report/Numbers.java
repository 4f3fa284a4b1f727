package io.millrace.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Prints no more digits than a measurement can bear. */
final class Numbers {
    private static final int DIGITS = 3;

    private Numbers() {}

    static String format(double value) {
        return format(value, RoundingMode.HALF_UP);
    }

    /** Rounded down, so that a near miss never reads as the target. */
    static String formatRatio(double ratio) {
        return format(ratio, RoundingMode.DOWN) + "x";
    }

    private static String format(double value, RoundingMode rounding) {
        BigDecimal rounded = BigDecimal.valueOf(value)
                .round(new MathContext(DIGITS, rounding))
                .stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }
}
