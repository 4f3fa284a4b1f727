package io.millrace.broker.log.segment;

/** A record's offset and timestamp. */
public record TimedOffset(long offset, long timestamp) {}
