package io.millrace.broker.journal;

/**
 * A place between two frames, from which the journal can be read.
 *
 * @param salt a random number, new at each start, that keeps a record's bytes from ever passing for a frame
 * @param generation names the file; never used twice
 * @param sequence the number of the next entry
 */
public record JournalMark(long salt, long generation, long position, long sequence) {}
