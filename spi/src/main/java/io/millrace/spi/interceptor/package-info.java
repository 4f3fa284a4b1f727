/** Sees, and may change, each record that a client sends or receives. */
@NullMarked
package io.millrace.spi.interceptor;

import org.jspecify.annotations.NullMarked;
