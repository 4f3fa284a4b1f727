package io.millrace.benchmarks.report;

import java.util.List;

/** The values that one metric took on one set-up, lowest first. Never empty. */
record Samples(List<Double> values) {
    Samples {
        values = values.stream().sorted().toList();
    }

    double lowest() {
        return values.get(0);
    }

    double highest() {
        return values.get(values.size() - 1);
    }

    double median() {
        return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }
}
