/** Reads a client's settings under Kafka's property names. */
@NullMarked
package io.millrace.client.config;

import org.jspecify.annotations.NullMarked;
