/** The two membership protocols, the assignor and the order of commits, as pure state machines. */
@NullMarked
package io.millrace.consumer.group.state;

import org.jspecify.annotations.NullMarked;
