/** Turns JSON message specs into Java classes at build time. */
@NullMarked
package io.millrace.codegen;

import org.jspecify.annotations.NullMarked;
