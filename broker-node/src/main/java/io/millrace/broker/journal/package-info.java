/** The write-ahead journal, in which one sync makes the appends of all partitions durable. */
@NullMarked
package io.millrace.broker.journal;

import org.jspecify.annotations.NullMarked;
