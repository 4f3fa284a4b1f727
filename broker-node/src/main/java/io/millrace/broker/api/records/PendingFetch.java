package io.millrace.broker.api.records;

import io.millrace.broker.api.Peer;
import io.millrace.broker.partition.Partition;
import io.millrace.protocol.message.FetchResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One fetch, from its request until there is enough to answer with or its time is up. It is woken by the appends to its
 * partitions. Owned by its connection's event loop, which lends the session to a reader for cold records.
 */
final class PendingFetch {
    /** Records that cannot go by sendfile stay in memory until the client reads them, so a response takes few. */
    private static final int MAX_COPIED_BYTES = 2 << 20;

    private final FetchSession session;
    private final Peer peer;
    private final ColdReads coldReads;
    private final int minBytes;
    private final int maxBytes;
    private final CompletableFuture<FetchResponse> response = new CompletableFuture<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable wake = this::wake;
    private final List<Partition> watched = new ArrayList<>();

    private int maxWaitMillis;
    private boolean waiting;
    private boolean expired;
    private boolean lent;

    PendingFetch(FetchSession session, Peer peer, ColdReads coldReads, int minBytes, int maxBytes) {
        this.session = session;
        this.peer = peer;
        this.coldReads = coldReads;
        this.minBytes = minBytes;
        this.maxBytes = maxBytes;
    }

    CompletableFuture<FetchResponse> begin(int maxWaitMillis) {
        this.maxWaitMillis = maxWaitMillis;
        expired = maxWaitMillis <= 0;
        attempt();
        return response;
    }

    private void attempt() {
        if (response.isDone() || lent) {
            return;
        }
        woken.set(false);
        if (!isAnyCold()) {
            decide(readAll());
            return;
        }
        lent = true;
        var unused = coldReads
                .submit(this::readAll)
                .whenCompleteAsync(
                        (enough, bug) -> {
                            lent = false;
                            if (bug == null) {
                                decide(enough);
                            } else {
                                stopWatching();
                                response.completeExceptionally(bug);
                            }
                        },
                        peer.loop());
    }

    private boolean isAnyCold() {
        for (FetchTarget target : session.targets()) {
            if (target.isCold()) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether what it found is worth answering with. */
    private boolean readAll() {
        int foundBytes = 0;
        int copiedBytes = 0;
        boolean urgent = false;
        for (FetchTarget target : session.targets()) {
            int room = copiedBytes < MAX_COPIED_BYTES ? Math.max(0, maxBytes) - foundBytes : 0;
            foundBytes += target.read(room, foundBytes == 0, coldReads);
            copiedBytes += target.copiedBytes();
            urgent |= target.isUrgent();
        }
        return urgent || foundBytes >= minBytes || copiedBytes >= MAX_COPIED_BYTES;
    }

    private void decide(boolean enough) {
        if (enough || expired) {
            stopWatching();
            response.complete(session.respond());
        } else if (!waiting) {
            startWatching();
            attempt(); // For an append between the read and the watch.
        } else if (woken.get()) {
            peer.loop().execute(this::attempt); // The wake-up may have come while the session was lent.
        }
    }

    private void startWatching() {
        waiting = true;
        for (FetchTarget target : session.targets()) {
            Partition partition = target.partition();
            if (partition != null) {
                partition.watch(wake);
                watched.add(partition);
            }
        }
        peer.setDeadline(maxWaitMillis, () -> {
            expired = true;
            attempt();
        });
    }

    private void stopWatching() {
        watched.forEach(partition -> partition.unwatch(wake));
    }

    /** Any thread. */
    private void wake() {
        if (woken.compareAndSet(false, true)) {
            peer.loop().execute(this::attempt);
        }
    }
}
