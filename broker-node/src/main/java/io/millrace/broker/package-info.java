/** Starts a node: its settings, its data folder and the wiring of its parts. */
@NullMarked
package io.millrace.broker;

import org.jspecify.annotations.NullMarked;
