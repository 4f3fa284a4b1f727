/** Compacts one log: first finds the records that go, by their whole keys, then rewrites the segments that hold them. */
@NullMarked
package io.millrace.broker.cleanup.compaction;

import org.jspecify.annotations.NullMarked;
