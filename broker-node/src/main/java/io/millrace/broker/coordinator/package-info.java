/** Runs state machines whose state is kept in the partitions of an internal compacted topic. */
@NullMarked
package io.millrace.broker.coordinator;

import org.jspecify.annotations.NullMarked;
