package io.millrace.benchmarks.report;

import io.millrace.benchmarks.rig.Setup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run as Markdown: the targets whose two sides both ran, every figure, and the conditions. */
public record Report(List<Target> targets, Results results, List<String> conditions) {
    private static final List<String> TARGET_HEADINGS =
            List.of("Measure", "Set-ups", "Millrace", "Kafka", "Times better", "Target", "Met");

    public String markdown() {
        return Stream.of(targetTable(), figureTable(), conditionList())
                .filter(section -> !section.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private String targetTable() {
        return table(
                TARGET_HEADINGS,
                targets.stream().flatMap(target -> targetRow(target).stream()).toList());
    }

    private Optional<List<String>> targetRow(Target target) {
        Metric metric = target.metric();
        Optional<Samples> millrace = results.samples(metric, target.millrace());
        Optional<Samples> kafka = results.samples(metric, target.kafka());
        if (millrace.isEmpty() || kafka.isEmpty()) {
            return Optional.empty();
        }
        double advantage = metric.advantage(millrace.get(), kafka.get());
        return Optional.of(List.of(
                metric.title(),
                target.millrace().title() + " / " + target.kafka().title(),
                cell(metric, millrace.get()),
                cell(metric, kafka.get()),
                Numbers.formatRatio(advantage),
                target.describe(),
                target.verdict(advantage)));
    }

    private String figureTable() {
        List<String> headings = new ArrayList<>(List.of("Measure"));
        results.setups().forEach(setup -> headings.add(setup.title()));
        return table(headings, results.metrics().stream().map(this::figureRow).toList());
    }

    private List<String> figureRow(Metric metric) {
        List<String> row = new ArrayList<>(List.of(metric.title()));
        for (Setup setup : results.setups()) {
            row.add(results.samples(metric, setup)
                    .map(samples -> cell(metric, samples))
                    .orElse(""));
        }
        return row;
    }

    private String conditionList() {
        return conditions.stream().map(condition -> "- " + condition + "\n").collect(Collectors.joining());
    }

    private static String cell(Metric metric, Samples samples) {
        String figure = Numbers.format(metric.figure(samples));
        if (samples.values().size() == 1) {
            return figure;
        }
        return "%s (%s-%s)".formatted(figure, Numbers.format(samples.lowest()), Numbers.format(samples.highest()));
    }

    private static String table(List<String> headings, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return "";
        }
        return line(headings)
                + line(Collections.nCopies(headings.size(), "---"))
                + rows.stream().map(Report::line).collect(Collectors.joining());
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
