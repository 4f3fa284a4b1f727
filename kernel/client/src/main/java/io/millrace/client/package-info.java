/** Joins one I/O thread, its connections and a view of the cluster into what a producer or consumer builds on. */
@NullMarked
package io.millrace.client;

import org.jspecify.annotations.NullMarked;
