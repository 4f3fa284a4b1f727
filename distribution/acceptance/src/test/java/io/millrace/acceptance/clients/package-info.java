/** The broker as librdkafka, kafka-python, kafkajs and older Java clients see it. */
@NullMarked
package io.millrace.acceptance.clients;

import org.jspecify.annotations.NullMarked;
