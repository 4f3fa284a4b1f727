/** The logs of a node: how they change, reach their recovery points and come back after a crash. */
@NullMarked
package io.millrace.broker.log;

import org.jspecify.annotations.NullMarked;
