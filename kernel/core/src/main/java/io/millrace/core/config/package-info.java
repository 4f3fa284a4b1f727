/** Settings from defaults, a file, the environment and the command line, checked together before anything starts. */
@NullMarked
package io.millrace.core.config;

import org.jspecify.annotations.NullMarked;
