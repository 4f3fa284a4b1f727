/** The partitions that a node holds: who leads, what is committed, and who waits for it. */
@NullMarked
package io.millrace.broker.partition;

import org.jspecify.annotations.NullMarked;
