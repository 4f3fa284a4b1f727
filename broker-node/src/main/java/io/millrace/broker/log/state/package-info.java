/** What a log remembers beside its records: pure state, with no clock, thread or I/O. */
@NullMarked
package io.millrace.broker.log.state;

import org.jspecify.annotations.NullMarked;
