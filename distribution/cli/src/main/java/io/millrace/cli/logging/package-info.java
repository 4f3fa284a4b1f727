/** An SLF4J back end that writes one line for each message to standard error. */
@NullMarked
package io.millrace.cli.logging;

import org.jspecify.annotations.NullMarked;
