/** The group protocols, assignment and offsets as pure state machines, all guarded by their shard's lock. */
@NullMarked
package io.millrace.broker.group.state;

import org.jspecify.annotations.NullMarked;
