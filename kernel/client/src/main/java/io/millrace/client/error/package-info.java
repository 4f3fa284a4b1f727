/** The exceptions that clients give to applications. */
@NullMarked
package io.millrace.client.error;

import org.jspecify.annotations.NullMarked;
