/** Wires services, starts them in order and stops them in reverse. */
@NullMarked
package io.millrace.core.lifecycle;

import org.jspecify.annotations.NullMarked;
