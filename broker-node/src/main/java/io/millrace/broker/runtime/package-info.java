/** Time and threads, behind seams that let a test run a whole node on one thread. */
@NullMarked
package io.millrace.broker.runtime;

import org.jspecify.annotations.NullMarked;
