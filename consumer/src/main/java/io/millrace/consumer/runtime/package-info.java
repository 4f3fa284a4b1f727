/** What the parts of a consumer share: its one lock, and its watch on topics. */
@NullMarked
package io.millrace.consumer.runtime;

import org.jspecify.annotations.NullMarked;
