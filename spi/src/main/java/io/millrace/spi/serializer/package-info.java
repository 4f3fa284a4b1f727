/** Turns keys and values into bytes, and back. */
@NullMarked
package io.millrace.spi.serializer;

import org.jspecify.annotations.NullMarked;
