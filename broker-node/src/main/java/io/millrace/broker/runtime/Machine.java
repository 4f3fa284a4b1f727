package io.millrace.broker.runtime;

import io.millrace.spi.disk.Disk;
import java.util.random.RandomGenerator;

/** All that a node takes from the machine it runs on. Tests give it a simulated one. */
public record Machine(Disk disk, Clock clock, Workers workers, RandomGenerator random, Outage outage) {}
