package io.millrace.benchmarks.report;

import io.millrace.benchmarks.rig.Setup;

/** How many times better than a set-up of Kafka a set-up of Millrace must be, and what it aims at beyond that. */
public record Target(Metric metric, Setup millrace, Setup kafka, double required, double aim) {
    public Target(Metric metric, Setup millrace, Setup kafka, double required) {
        this(metric, millrace, kafka, required, required);
    }

    public Target aimingAt(double higher) {
        return new Target(metric, millrace, kafka, required, higher);
    }

    public boolean involves(Setup setup) {
        return setup == millrace || setup == kafka;
    }

    String describe() {
        return Numbers.formatRatio(required) + (aim > required ? ", aim " + Numbers.formatRatio(aim) : "");
    }

    String verdict(double advantage) {
        if (advantage < required) {
            return "**no**";
        }
        return advantage < aim ? "yes, short of the aim" : "yes";
    }
}
