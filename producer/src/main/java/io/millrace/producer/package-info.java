/** The producer: sending threads fill batches, and one I/O thread delivers them in order. */
@NullMarked
package io.millrace.producer;

import org.jspecify.annotations.NullMarked;
