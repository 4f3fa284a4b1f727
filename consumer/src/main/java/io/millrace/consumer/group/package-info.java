/** Talks to the group's coordinator: membership and committed offsets. */
@NullMarked
package io.millrace.consumer.group;

import org.jspecify.annotations.NullMarked;
