/** Client connections: frames in, handlers called on the event loop that read them, answers out in order. */
@NullMarked
package io.millrace.broker.network;

import org.jspecify.annotations.NullMarked;
