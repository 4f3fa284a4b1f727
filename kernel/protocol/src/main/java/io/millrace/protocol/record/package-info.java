/** Reads, checks, builds and compresses record batches in Kafka's format 2. */
@NullMarked
package io.millrace.protocol.record;

import org.jspecify.annotations.NullMarked;
