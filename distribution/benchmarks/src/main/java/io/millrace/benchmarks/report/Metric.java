package io.millrace.benchmarks.report;

/** Something that a round measures. */
public record Metric(String subject, String unit, Kind kind) {
    /** Which way is better, and which sample stands for all. */
    public enum Kind {
        /** More is better; the median counts. */
        RATE,
        /** Less is better; the median counts. */
        COST,
        /** Less is better; the highest counts. */
        PEAK
    }

    public static Metric rate(String subject, String unit) {
        return new Metric(subject, unit, Kind.RATE);
    }

    public static Metric cost(String subject, String unit) {
        return new Metric(subject, unit, Kind.COST);
    }

    public static Metric peak(String subject, String unit) {
        return new Metric(subject, unit, Kind.PEAK);
    }

    String title() {
        return subject + ": " + unit;
    }

    double figure(Samples samples) {
        return kind == Kind.PEAK ? samples.highest() : samples.median();
    }

    /** How many times better our figure is than theirs. */
    double advantage(Samples ours, Samples theirs) {
        return kind == Kind.RATE ? figure(ours) / figure(theirs) : figure(theirs) / figure(ours);
    }

    public Figure of(double value) {
        return new Figure(this, value);
    }
}
