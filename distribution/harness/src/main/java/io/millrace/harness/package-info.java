/** Runs Millrace or Apache Kafka as a real process on loopback, for tests and benchmarks. */
@NullMarked
package io.millrace.harness;

import org.jspecify.annotations.NullMarked;
