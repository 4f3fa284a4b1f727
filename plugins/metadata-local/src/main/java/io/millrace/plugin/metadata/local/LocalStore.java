package io.millrace.plugin.metadata.local;

import io.millrace.plugin.metadata.local.CommitFile.HarmlessFailure;
import io.millrace.spi.metadata.Condition;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreContext;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.StoreException.Kind;
import io.millrace.spi.metadata.Transaction;
import io.millrace.spi.metadata.Watcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A table in memory and a file of its commits. All work runs on the context's executor. The monitor only keeps {@link
 * #close} from cutting into a write; watchers and futures are called outside it.
 */
final class LocalStore implements MetadataStore {
    /** History that the file may hold beyond twice its live contents, before a snapshot replaces it. */
    private static final long SLACK_BYTES = 1024 * 1024;

    private interface Call<T> {
        T run() throws StoreException;
    }

    private final Executor executor;
    private final long slackBytes;
    private final Table table = new Table();
    private final CommitFile file;
    private final List<Watcher> watchers = new ArrayList<>();
    private long noSnapshotBelowBytes;
    private volatile @Nullable StoreException failure;
    private volatile boolean closed;

    LocalStore(StoreContext context, long slackBytes) throws IOException {
        this.executor = context.executor();
        this.slackBytes = slackBytes;
        this.file = CommitFile.open(context.disk(), context.folder(), table::apply);
    }

    static MetadataStore open(StoreContext context) throws IOException {
        return new LocalStore(context, SLACK_BYTES);
    }

    @Override
    public CompletableFuture<Snapshot> read(String prefix) {
        return submit(() -> readNow(prefix));
    }

    @Override
    public CompletableFuture<Long> commit(Transaction transaction) {
        return submit(() -> {
            Commit commit = append(transaction);
            watchers.forEach(watcher -> watcher.onCommit(commit.revision(), commit.writes()));
            snapshotIfDue();
            return commit.revision();
        });
    }

    @Override
    public void watch(Watcher watcher) {
        executor.execute(() -> {
            try {
                watcher.onSnapshot(readNow(""));
                watchers.add(watcher);
            } catch (StoreException e) {
                watcher.onFailure(e);
            }
        });
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        file.close();
    }

    private <T> CompletableFuture<T> submit(Call<T> call) {
        if (closed) {
            return CompletableFuture.failedFuture(closedFailure());
        }
        var result = new CompletableFuture<T>();
        executor.execute(() -> {
            try {
                result.complete(call.run());
            } catch (StoreException e) {
                result.completeExceptionally(e);
            }
            reportAnyFailure();
        });
        return result;
    }

    private void reportAnyFailure() {
        StoreException cause = failure;
        if (cause != null) {
            watchers.forEach(watcher -> watcher.onFailure(cause));
            watchers.clear();
        }
    }

    private synchronized Snapshot readNow(String prefix) throws StoreException {
        checkUsable();
        return table.read(prefix);
    }

    private synchronized Commit append(Transaction transaction) throws StoreException {
        checkUsable();
        for (Condition condition : transaction.conditions()) {
            long actual = table.revisionOf(condition.key());
            if (actual != condition.revision()) {
                String message = "'%s' is at revision %d, not %d.";
                throw new StoreException(
                        Kind.CONFLICT, message.formatted(condition.key(), actual, condition.revision()), null);
            }
        }
        var commit = new Commit(table.revision() + 1, transaction.writes());
        try {
            file.append(commit);
        } catch (HarmlessFailure e) {
            throw new StoreException(Kind.NOT_APPLIED, CommitFile.cannotWrite(file.path(), e), e);
        } catch (IOException e) {
            throw new StoreException(Kind.OUTCOME_UNKNOWN, failForGood(e), e);
        }
        table.apply(commit);
        return commit;
    }

    private synchronized void snapshotIfDue() {
        long dueAtBytes = Math.max(noSnapshotBelowBytes, 2 * table.maxSnapshotBytes() + slackBytes);
        if (closed || file.commitBytes() < dueAtBytes) {
            return;
        }
        try {
            file.replaceWith(table.asCommits());
            noSnapshotBelowBytes = 0;
        } catch (HarmlessFailure noRoomForACopy) {
            noSnapshotBelowBytes = file.commitBytes() + slackBytes;
        } catch (IOException e) {
            failForGood(e);
        }
    }

    /** A sync that succeeds after one has failed proves nothing, so there is no second try. */
    private String failForGood(IOException cause) {
        String message = CommitFile.cannotWrite(file.path(), cause) + " Then restart the node.";
        failure = new StoreException(Kind.NOT_APPLIED, message, cause);
        return message;
    }

    private void checkUsable() throws StoreException {
        StoreException cause = closed ? closedFailure() : failure;
        if (cause != null) {
            throw cause;
        }
    }

    private static StoreException closedFailure() {
        return new StoreException(Kind.NOT_APPLIED, "The metadata store is closed.", null);
    }
}
