package io.millrace.broker.log;

import io.millrace.broker.journal.JournalSettings;
import io.millrace.broker.journal.SyncMode;
import java.time.Duration;

/**
 * How the logs of a node use disk and memory.
 *
 * @param journalBytes the most that the journal holds, on a volume large enough
 * @param writeBehindBytes memory for the ends of segments
 * @param warmBytes how much of what was last appended is taken to be in the page cache
 * @param producerExpiry how long a partition remembers a producer that has stopped writing to it
 * @param maxProducers how many all partitions together remember, before the longest idle are forgotten early
 */
public record StorageSettings(
        SyncMode sync,
        long journalBytes,
        long writeBehindBytes,
        long warmBytes,
        int maxOpenFiles,
        Duration producerExpiry,
        long maxProducers) {

    JournalSettings journal(long volumeBytes) {
        return new JournalSettings(sync, Math.min(journalBytes, volumeBytes / 8));
    }
}
