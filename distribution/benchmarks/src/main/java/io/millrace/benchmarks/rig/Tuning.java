package io.millrace.benchmarks.rig;

import java.util.List;
import java.util.Map;

/** What every Millrace process of a run gets on top of its defaults. */
public record Tuning(Map<String, String> settings, List<String> jvmOptions) {
    public boolean isEmpty() {
        return settings.isEmpty() && jvmOptions.isEmpty();
    }
}
