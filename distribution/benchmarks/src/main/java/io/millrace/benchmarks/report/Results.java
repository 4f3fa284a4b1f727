package io.millrace.benchmarks.report;

import io.millrace.benchmarks.rig.Setup;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every figure of a run. Main thread only. */
public final class Results {
    private final Map<Metric, Map<Setup, List<Double>>> values = new LinkedHashMap<>();

    public void add(Setup setup, Figure figure) {
        values.computeIfAbsent(figure.metric(), unused -> new EnumMap<>(Setup.class))
                .computeIfAbsent(setup, unused -> new ArrayList<>())
                .add(figure.value());
    }

    /** In the order of their first figures. */
    List<Metric> metrics() {
        return List.copyOf(values.keySet());
    }

    List<Setup> setups() {
        return values.values().stream()
                .flatMap(bySetup -> bySetup.keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    Optional<Samples> samples(Metric metric, Setup setup) {
        return Optional.ofNullable(values.get(metric))
                .map(bySetup -> bySetup.get(setup))
                .map(Samples::new);
    }
}
