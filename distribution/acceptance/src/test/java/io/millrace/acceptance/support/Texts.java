package io.millrace.acceptance.support;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Repeatable record values. */
public final class Texts {
    private Texts() {}

    /** Distinct lines that compress well. */
    public static List<String> numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> "line " + number + " " + "water over the wheel ".repeat(4))
                .toList();
    }

    /** Letters and digits in no pattern, so that a misplaced byte shows. */
    public static String random(int length) {
        var bytes = new byte[length / 2 + 1];
        new Random(length).nextBytes(bytes);
        return HexFormat.of().formatHex(bytes).substring(0, length);
    }
}
