/** What every workload runs on: brokers, clean rounds, stock clients, checked records and clocks. */
@NullMarked
package io.millrace.benchmarks.rig;

import org.jspecify.annotations.NullMarked;
