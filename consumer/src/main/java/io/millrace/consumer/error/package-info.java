/** What the consumer throws. */
@NullMarked
package io.millrace.consumer.error;

import org.jspecify.annotations.NullMarked;
