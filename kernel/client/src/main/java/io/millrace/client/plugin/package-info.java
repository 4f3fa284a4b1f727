/** Chooses, creates and closes a client's serializers, partitioner and interceptors. */
@NullMarked
package io.millrace.client.plugin;

import org.jspecify.annotations.NullMarked;
