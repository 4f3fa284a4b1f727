package io.millrace.broker.coordinator;

/**
 * The state of one shard. It has no clock, thread or I/O, and is guarded by the shard's lock.
 *
 * <p>Its times are milliseconds since the shard finished loading, and 0 during the load. So whatever has a time-out
 * gets the whole of it again after a restart.
 *
 * @param <R> a record: a key with its new value, or with none
 */
public interface StateMachine<R> {
    /**
     * The only way in which durable state changes. The result must depend on nothing but the latest record of each key,
     * since compaction drops the others.
     *
     * @return the record that would undo this one
     */
    R replay(R record, long nowMillis);

    /** An estimate of the heap that it takes. Called after every operation. */
    long sizeInBytes();

    /** When {@link #onDeadline} is next due, or {@link Deadlines#NEVER}. Called after every operation. */
    long nextDeadline();

    /** Does one piece of the work that is due. If its records are refused, undoing them must make it due again. */
    void onDeadline(Step<R> step);
}
