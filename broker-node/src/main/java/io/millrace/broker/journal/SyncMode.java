package io.millrace.broker.journal;

/** How far a write has come when it is acknowledged. */
public enum SyncMode {
    /** It is on disk, and survives a power cut. */
    ALWAYS,
    /** The operating system has it, and it survives the death of the process. */
    OS
}
