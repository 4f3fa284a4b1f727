package io.millrace.producer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.millrace.client.config.ClientSettings;
import io.millrace.client.config.NetworkSettings;
import io.millrace.protocol.record.Compression;

/**
 * The producer's own settings.
 *
 * @param eager whether a quiet connection sends without lingering; true unless {@code linger.ms} was given
 * @param batchBytes the size at which a batch stops lingering
 */
record ProducerSettings(
        NetworkSettings network,
        short acks,
        boolean idempotent,
        int retries,
        long deliveryTimeoutNanos,
        long maxBlockNanos,
        long lingerNanos,
        boolean eager,
        int batchBytes,
        long bufferBytes,
        int maxRequestBytes,
        int maxInFlight,
        Compression compression,
        long topicIdleNanos) {
    private static final short ALL = -1;
    private static final int MAX_BYTES = 1 << 30;

    /** Within the default {@code max.message.bytes} of every broker. */
    private static final int GROWN_BATCH_BYTES = 1_000_000;

    private static final int GROWN_COMPRESSED_BATCH_BYTES = 64 << 10;

    static ProducerSettings read(ClientSettings given) {
        short acks = acks(given);
        boolean idempotent = given.bool(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, acks == ALL);
        if (idempotent && acks != ALL) {
            given.reject(
                    ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "it needs acks=all. Set that, or remove this setting.");
        }
        long deliveryTimeoutNanos = given.positiveNanos(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 120_000);
        long lingerNanos = given.nanos(ProducerConfig.LINGER_MS_CONFIG, 5);
        if (lingerNanos >= deliveryTimeoutNanos) {
            given.reject(
                    ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                    "records would expire while they linger. Make it longer than linger.ms.");
        }
        return new ProducerSettings(
                NetworkSettings.read(given, "producer"),
                acks,
                idempotent,
                given.integer(ProducerConfig.RETRIES_CONFIG, Integer.MAX_VALUE, 0, Integer.MAX_VALUE),
                deliveryTimeoutNanos,
                given.nanos(ProducerConfig.MAX_BLOCK_MS_CONFIG, 60_000),
                lingerNanos,
                !given.isGiven(ProducerConfig.LINGER_MS_CONFIG),
                (int) given.bytes(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10, 0, MAX_BYTES),
                given.bytes(ProducerConfig.BUFFER_MEMORY_CONFIG, 32 << 20, Page.BYTES, 1L << 40),
                (int) given.bytes(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 1 << 20, 128, MAX_BYTES),
                given.integer(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 5, 1, Integer.MAX_VALUE),
                given.choice(ProducerConfig.COMPRESSION_TYPE_CONFIG, Compression.NONE),
                given.positiveNanos(ProducerConfig.METADATA_MAX_IDLE_CONFIG, 300_000));
    }

    /** How far a waiting batch grows. One to be compressed stays small, so that the thread that fills it does that. */
    int maxBatchBytes() {
        int grown = compression == Compression.NONE ? GROWN_BATCH_BYTES : GROWN_COMPRESSED_BATCH_BYTES;
        return Math.min(maxRequestBytes, Math.max(batchBytes, grown));
    }

    /** A batch expires as one, so it takes records only while most of their time would be left. */
    long maxOpenMillis() {
        return NANOSECONDS.toMillis(Math.max(lingerNanos, deliveryTimeoutNanos / 8));
    }

    private static short acks(ClientSettings given) {
        String text = given.string(ProducerConfig.ACKS_CONFIG, "all");
        if (text.equals("0") || text.equals("1")) {
            return Short.parseShort(text);
        }
        if (!text.equalsIgnoreCase("all") && !text.equals("-1")) {
            given.reject(ProducerConfig.ACKS_CONFIG, "it cannot be '" + text + "'. Use all, 1 or 0.");
        }
        return ALL;
    }
}
