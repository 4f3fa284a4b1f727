/** Consumer groups on the coordinator runtime, and the form in which they are stored. */
@NullMarked
package io.millrace.broker.group;

import org.jspecify.annotations.NullMarked;
