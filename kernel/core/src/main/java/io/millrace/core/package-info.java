/** How problems are put to the user: in one line, with the cause and the nearest valid name. */
@NullMarked
package io.millrace.core;

import org.jspecify.annotations.NullMarked;
