/** What the network and the handlers of each API agree on. */
@NullMarked
package io.millrace.broker.api;

import org.jspecify.annotations.NullMarked;
