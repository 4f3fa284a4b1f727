/** Decodes fetched batches where they lie, and shows their records one at a time. */
@NullMarked
package io.millrace.consumer.batch;

import org.jspecify.annotations.NullMarked;
