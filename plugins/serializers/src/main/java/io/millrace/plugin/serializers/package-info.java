/** Serializers for text, bytes, numbers and UUIDs, with the same bytes as Kafka's. */
@NullMarked
package io.millrace.plugin.serializers;

import org.jspecify.annotations.NullMarked;
