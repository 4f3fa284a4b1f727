package io.millrace.benchmarks.report;

/** One round's value of a metric. */
public record Figure(Metric metric, double value) {
    @Override
    public String toString() {
        return Numbers.format(value) + " " + metric.unit();
    }
}
