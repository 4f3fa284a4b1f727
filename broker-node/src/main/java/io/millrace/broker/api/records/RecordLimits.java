package io.millrace.broker.api.records;

/**
 * Limits on what one request may make the node handle.
 *
 * @param maxInflatedBytes for one compressed batch; a request's batches are refused once those before them reach it
 * @param maxFetchBytes for the records in one response, unless its first batch is larger
 */
public record RecordLimits(int maxInflatedBytes, int maxFetchBytes) {}
