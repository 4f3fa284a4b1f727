package io.millrace.producer;

/**
 * Numbers the batches of one partition. Brokers keep a producer's epoch by partition, so each partition raises its own,
 * and trouble in one never renumbers the batches of another. Pure; owned by the I/O thread.
 */
final class Sequencer {
    private Stamp next = Stamp.NONE;
    private boolean broken = true;

    /** The broker will not take the next number, so a new run must begin. */
    void breakRun() {
        broken = true;
    }

    /**
     * Begins a new run at sequence 0 if one is needed.
     *
     * @param granted the producer's latest id; taken at first, and when the epochs of the earlier one are used up
     * @return false if that takes a newer id than the one offered
     */
    boolean prepare(Stamp granted) {
        if (broken && !next.isNone() && next.epoch() < Short.MAX_VALUE - 1) {
            next = new Stamp(next.producerId(), (short) (next.epoch() + 1), 0);
            broken = false;
        } else if (broken && !granted.isNone() && granted.producerId() != next.producerId()) {
            next = granted;
            broken = false;
        }
        return !broken;
    }

    Stamp stamp(int records) {
        Stamp stamp = next;
        next = stamp.after(records);
        return stamp;
    }
}
