/** Figures, their statistics and targets, and the tables that show them. */
@NullMarked
package io.millrace.benchmarks.report;

import org.jspecify.annotations.NullMarked;
