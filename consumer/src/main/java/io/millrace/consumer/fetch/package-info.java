/** Finds where to start, keeps fetches in flight and decodes what they bring. */
@NullMarked
package io.millrace.consumer.fetch;

import org.jspecify.annotations.NullMarked;
