/** The Millrace producer against a real broker, read back by the stock consumer. */
@NullMarked
package io.millrace.acceptance.producer;

import org.jspecify.annotations.NullMarked;
