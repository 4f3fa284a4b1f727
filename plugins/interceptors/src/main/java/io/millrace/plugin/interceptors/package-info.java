/** Interceptors for both clients: an audit log and W3C trace context. */
@NullMarked
package io.millrace.plugin.interceptors;

import org.jspecify.annotations.NullMarked;
