/** Positions and fetch sessions, as pure state machines. */
@NullMarked
package io.millrace.consumer.fetch.state;

import org.jspecify.annotations.NullMarked;
