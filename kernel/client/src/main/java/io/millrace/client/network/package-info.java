/** A client's I/O thread and its connections to brokers. */
@NullMarked
package io.millrace.client.network;

import org.jspecify.annotations.NullMarked;
