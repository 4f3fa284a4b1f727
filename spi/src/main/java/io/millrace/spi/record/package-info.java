/** Records as applications and client plugins see them. */
@NullMarked
package io.millrace.spi.record;

import org.jspecify.annotations.NullMarked;
