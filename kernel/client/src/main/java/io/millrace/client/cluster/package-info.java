/** What a client knows of brokers, topics and leaders, and how it keeps that fresh. */
@NullMarked
package io.millrace.client.cluster;

import org.jspecify.annotations.NullMarked;
