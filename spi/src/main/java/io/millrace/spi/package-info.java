/** The entry point through which a plugin offers its extensions. */
@NullMarked
package io.millrace.spi;

import org.jspecify.annotations.NullMarked;
