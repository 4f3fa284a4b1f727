/** The requests and responses, which are generated from specs, and their framing. */
@NullMarked
package io.millrace.protocol.message;

import org.jspecify.annotations.NullMarked;
