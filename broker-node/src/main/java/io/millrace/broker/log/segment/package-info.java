/** The files of a log: segments written behind the journal, and their indexes. */
@NullMarked
package io.millrace.broker.log.segment;

import org.jspecify.annotations.NullMarked;
