/** Reads and writes the primitive types of the Kafka wire protocol, and names its errors. */
@NullMarked
package io.millrace.protocol;

import org.jspecify.annotations.NullMarked;
