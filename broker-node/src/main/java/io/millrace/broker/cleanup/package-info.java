/** Decides when retention and compaction are due on each partition, and carries out what the policies say. */
@NullMarked
package io.millrace.broker.cleanup;

import org.jspecify.annotations.NullMarked;
