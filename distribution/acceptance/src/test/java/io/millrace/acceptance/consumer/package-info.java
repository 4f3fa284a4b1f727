/** The Millrace consumer against a real broker. */
@NullMarked
package io.millrace.acceptance.consumer;

import org.jspecify.annotations.NullMarked;
