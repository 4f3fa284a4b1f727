/** Measures Millrace beside Apache Kafka with the same stock client. */
@NullMarked
package io.millrace.benchmarks;

import org.jspecify.annotations.NullMarked;
