package io.millrace.spi.record;

/** Whose clock a record's timestamp comes from. */
public enum TimestampType {
    /** The record has no timestamp. */
    NO_TIMESTAMP_TYPE,
    /** The producer's. */
    CREATE_TIME,
    /** The broker's. */
    LOG_APPEND_TIME
}
