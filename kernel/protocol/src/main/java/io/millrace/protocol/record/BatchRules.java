package io.millrace.protocol.record;

import org.jspecify.annotations.Nullable;

/**
 * What a topic asks of the batches written to it.
 *
 * @param maxBatchBytes applies to the batch as sent, and again after recompression
 * @param targetCompression null keeps the producer's codec
 * @param logAppendTime whether the broker's clock replaces the producer's timestamps, which are then not checked
 * @param keyRequired true on a compacted topic
 */
public record BatchRules(
        int maxBatchBytes,
        @Nullable Compression targetCompression,
        boolean logAppendTime,
        long timestampBeforeMaxMillis,
        long timestampAfterMaxMillis,
        boolean keyRequired) {}
