/** Shapes that many requests share. */
@NullMarked
package io.millrace.consumer.wire;

import org.jspecify.annotations.NullMarked;
