package io.millrace.consumer;

import java.util.Optional;

/** The first record at or after a time. */
public record OffsetAndTimestamp(long offset, long timestamp, Optional<Integer> leaderEpoch) {}
