package io.millrace.broker.controller;

import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Watcher;
import io.millrace.spi.metadata.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A real store with the mishaps of one across a network: a commit that goes astray, and a watch that lags. */
final class RemoteStore implements MetadataStore {
    private final MetadataStore store;
    private final List<Runnable> heldEvents = new ArrayList<>();
    private Watcher watcher;
    private boolean holdingWatch;
    private boolean losingNextCommit;
    private Transaction strayCommit;

    RemoteStore(MetadataStore store) {
        this.store = store;
    }

    void loseNextCommit() {
        losingNextCommit = true;
    }

    CompletableFuture<Long> deliverStrayCommit() {
        return store.commit(strayCommit);
    }

    void holdWatch() {
        holdingWatch = true;
    }

    void resumeWatch() {
        holdingWatch = false;
        heldEvents.forEach(Runnable::run);
        heldEvents.clear();
    }

    CompletableFuture<Void> restartWatchFromSnapshot() {
        return store.read("").thenAccept(snapshot -> {
            heldEvents.clear();
            holdingWatch = false;
            watcher.onSnapshot(snapshot);
        });
    }

    @Override
    public CompletableFuture<Snapshot> read(String prefix) {
        return store.read(prefix);
    }

    @Override
    public CompletableFuture<Long> commit(Transaction transaction) {
        if (!losingNextCommit) {
            return store.commit(transaction);
        }
        losingNextCommit = false;
        strayCommit = transaction;
        return CompletableFuture.failedFuture(
                new StoreException(StoreException.Kind.OUTCOME_UNKNOWN, "The connection was lost.", null));
    }

    @Override
    public void watch(Watcher target) {
        watcher = target;
        store.watch(new Watcher() {
            @Override
            public void onSnapshot(Snapshot snapshot) {
                target.onSnapshot(snapshot);
            }

            @Override
            public void onCommit(long revision, List<Write> writes) {
                heldEvents.add(() -> target.onCommit(revision, writes));
                if (!holdingWatch) {
                    resumeWatch();
                }
            }

            @Override
            public void onFailure(StoreException failure) {
                target.onFailure(failure);
            }
        });
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
