/** Measures each serializer's size and speed with JMH. */
@NullMarked
package io.millrace.benchmarks.serializers;

import org.jspecify.annotations.NullMarked;
