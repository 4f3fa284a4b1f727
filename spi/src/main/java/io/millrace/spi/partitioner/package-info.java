/** Chooses the partition of a record. */
@NullMarked
package io.millrace.spi.partitioner;

import org.jspecify.annotations.NullMarked;
