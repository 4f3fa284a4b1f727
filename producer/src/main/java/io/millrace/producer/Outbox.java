package io.millrace.producer;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.millrace.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The batches of one partition from their first attempt to their outcome, in order. It decides which may be sent, and
 * under what number, so that none is written twice or overtaken. Pure; owned by the I/O thread.
 *
 * <p>After a restart Kafka remembers only a producer's last batch, and calls a retry of any earlier one out of order. So
 * such a batch is held in doubt while the later ones are sent under their old numbers. If the broker takes one, all
 * before it are in the log. If it takes none, none is, and all may get new numbers.
 */
final class Outbox<B> {
    /** As many as a broker remembers, and so recognizes when they come again. */
    private static final int WINDOW = 5;

    /** Far below the time after which a broker forgets a producer. */
    private static final long TRUST_NANOS = SECONDS.toNanos(10);

    /** One batch and its attempts. */
    static final class Entry<B> {
        private final B batch;
        private final int records;
        private Stamp stamp = Stamp.NONE;
        private int retriesUsed;
        private boolean inFlight;
        private boolean finished;
        private boolean inDoubt;
        private boolean mayBeInLog;
        private boolean followedInLog;
        private boolean lostWitness;

        private Entry(B batch, int records) {
            this.batch = batch;
            this.records = records;
        }

        B batch() {
            return batch;
        }

        int records() {
            return records;
        }

        Stamp stamp() {
            return stamp;
        }

        int retriesUsed() {
            return retriesUsed;
        }

        boolean isInFlight() {
            return inFlight;
        }

        boolean mayBeInLog() {
            return mayBeInLog;
        }

        /** Whether a later batch that may be in the log was given up, so that a doubt could never be settled. */
        boolean hasLostWitness() {
            return lostWitness;
        }

        boolean isFollowedInLog() {
            return followedInLog;
        }

        private boolean isOpen() {
            return !finished && !inDoubt;
        }

        boolean isFinished() {
            return finished;
        }
    }

    private final RetryPolicy policy;
    private final Sequencer sequencer = new Sequencer();
    private final List<Entry<B>> entries = new ArrayList<>(2);
    private int inFlight;
    private boolean mustRenumber;

    /**
     * A broker that does not know this producer takes any number, and would let a batch overtake one that failed. So
     * several are in flight only while the last thing heard was a recent success.
     */
    private boolean trusted;

    private long trustedSinceNanos;

    Outbox(RetryPolicy policy) {
        this.policy = policy;
    }

    boolean hasInFlight() {
        return inFlight > 0;
    }

    @Nullable
    Entry<B> oldest() {
        return entries.isEmpty() ? null : entries.get(0);
    }

    /** The batch to send again before any new one. */
    @Nullable
    Entry<B> waiting() {
        int index = nextIndex();
        return index < entries.size() ? entries.get(index) : null;
    }

    /** If not, a response will change that. */
    boolean hasRoom(long nowNanos) {
        boolean pipelines = policy.idempotent() && trusted && nowNanos - trustedSinceNanos < TRUST_NANOS;
        return (inFlight == 0 || pipelines) && nextIndex() < WINDOW;
    }

    /** Call it when there is room. Returns false if the next batch needs a newer producer id than this. */
    boolean prepare(Stamp granted) {
        if (mustRenumber) {
            mustRenumber = false;
            for (Entry<B> entry : entries) {
                entry.stamp = Stamp.NONE;
                entry.mayBeInLog = false;
                entry.lostWitness = false;
            }
            sequencer.breakRun();
        }
        return !policy.idempotent() || sequencer.prepare(granted);
    }

    /** Only if none is {@link #waiting}. */
    Entry<B> add(B batch, int records) {
        Entry<B> entry = new Entry<>(batch, records);
        entries.add(entry);
        return entry;
    }

    /** Begins an attempt, after {@link #prepare}. A batch keeps its stamp for as long as it may be in the log under it. */
    void onSent(Entry<B> entry) {
        if (entry.stamp.isNone()) {
            entry.stamp = sequencer.stamp(entry.records);
        }
        entry.inFlight = true;
        inFlight++;
    }

    /** Ends an attempt. Unless the batch was given up meanwhile, its success or failure is to be told next. */
    void onReturned(Entry<B> entry) {
        entry.inFlight = false;
        inFlight--;
    }

    void onWritten(Entry<B> entry, long nowNanos) {
        for (Entry<B> earlier : before(entry)) {
            earlier.inDoubt = false;
            earlier.followedInLog = true;
        }
        trusted = entry == oldest() && !mustRenumber;
        trustedSinceNanos = nowNanos;
        entry.finished = true;
    }

    /** The caller acts on {@code WRITTEN}, {@code SPLIT} and {@code FAIL}. */
    RetryPolicy.Verdict onFailed(Entry<B> entry, ErrorCode error) {
        trusted = false;
        RetryPolicy.Verdict verdict = policy.judge(error, entry, isFirst(entry));
        if (verdict == RetryPolicy.Verdict.RETRY) {
            entry.retriesUsed++;
        }
        entry.mayBeInLog |= error.isRetriable();
        entry.inDoubt = verdict == RetryPolicy.Verdict.DOUBT;
        if (verdict == RetryPolicy.Verdict.RENUMBER) {
            renumber();
        }
        renumberIfNoneCanTell();
        return verdict;
    }

    /** The halves share out the numbers of the whole, so that later batches keep theirs. */
    void split(Entry<B> whole, B first, int firstRecords, B second) {
        int index = entries.indexOf(whole);
        Entry<B> head = new Entry<>(first, firstRecords);
        Entry<B> tail = new Entry<>(second, whole.records - firstRecords);
        head.stamp = whole.stamp;
        tail.stamp = whole.stamp.after(firstRecords);
        entries.set(index, head);
        entries.add(index + 1, tail);
        renumberIfNoneCanTell();
    }

    /**
     * Ends a batch without success, also in flight. Later ones keep their numbers, since they may be in the log: only
     * the broker can tell.
     */
    void giveUp(Entry<B> entry) {
        trusted = false;
        entry.finished = true;
        if (entry.mayBeInLog) {
            for (Entry<B> earlier : before(entry)) {
                earlier.inDoubt = false;
                earlier.lostWitness = true;
            }
        }
        mustRenumber |= entries.stream().allMatch(Entry::isFinished);
        renumberIfNoneCanTell();
    }

    /** Removes the oldest batch if it is finished, so that outcomes are told in order. */
    @Nullable
    Entry<B> pollFinished() {
        return !entries.isEmpty() && entries.get(0).finished ? entries.remove(0) : null;
    }

    private boolean isFirst(Entry<B> entry) {
        return before(entry).stream().noneMatch(Entry::isOpen);
    }

    private List<Entry<B>> before(Entry<B> entry) {
        return entry == oldest() ? List.of() : entries.subList(0, entries.indexOf(entry));
    }

    private void renumberIfNoneCanTell() {
        if (entries.stream().anyMatch(entry -> entry.inDoubt)
                && entries.stream().limit(WINDOW).noneMatch(entry -> entry.isOpen() && !entry.stamp.isNone())) {
            renumber();
        }
    }

    /** Takes effect when nothing is in flight. */
    private void renumber() {
        mustRenumber = true;
        entries.forEach(entry -> entry.inDoubt = false);
    }

    private int nextIndex() {
        int index = 0;
        while (index < entries.size()
                && (entries.get(index).inFlight || !entries.get(index).isOpen())) {
            index++;
        }
        return index;
    }
}
