/** Policies that decide which old records go. A policy only decides: the broker does all the file work. */
@NullMarked
package io.millrace.spi.cleanup;

import org.jspecify.annotations.NullMarked;
