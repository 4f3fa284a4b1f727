/** The millrace command, the only code that prints to the terminal or ends the process. */
@NullMarked
package io.millrace.cli;

import org.jspecify.annotations.NullMarked;
