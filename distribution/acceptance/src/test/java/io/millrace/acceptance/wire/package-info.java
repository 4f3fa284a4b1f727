/** The protocol as seen on a raw socket, written and read with Apache Kafka's own message classes. */
@NullMarked
package io.millrace.acceptance.wire;

import org.jspecify.annotations.NullMarked;
