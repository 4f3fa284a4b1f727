package io.millrace.spi.metadata;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * One node's handle on a small, durable map from keys to bytes that the whole cluster shares.
 *
 * <p><b>Keys</b> have at most {@value Write#MAX_KEY_LENGTH} characters: runs of {@code a-z}, {@code 0-9} and {@code -},
 * joined by single slashes. The map is flat: {@code a/b} needs no {@code a} and outlives it.
 *
 * <p><b>Revisions.</b> Commits have one order, the same on all nodes. Each gets a revision above all earlier ones, not
 * necessarily the next number. A store that was never written is at revision 0. A key's revision is that of the commit
 * that last put it, so it never repeats, even if the key is deleted and put again.
 *
 * <p><b>Threads.</b> Every method is thread-safe, and only {@link #close} may block. Futures complete on any thread,
 * so what is chained to them must not block. Every future completes: a store that cannot reach its peers gives up
 * after a time of its choosing. Calls that overlap may take effect in either order.
 *
 * <p><b>Durability.</b> What any node was told, by a commit, a read or a watch, survives a power cut of all nodes.
 */
public interface MetadataStore extends Closeable {
    /**
     * Reads the keys that start with a prefix, all at one revision. Linearizable: it shows every commit that any node
     * was told of before this call.
     *
     * @param prefix any start of a key; empty for all keys
     * @return fails only with a {@link StoreException}
     */
    CompletableFuture<Snapshot> read(String prefix);

    /**
     * Makes all of the writes if all of the conditions hold, and otherwise none.
     *
     * @return the commit's revision, which watchers may see before or after this completes. Fails only with a {@link
     *     StoreException}, whose kind says whether the writes may have been made.
     */
    CompletableFuture<Long> commit(Transaction transaction);

    /**
     * Follows the whole store until it closes or fails. The first snapshot comes once the store can be reached, however
     * long that takes, and is as fresh as a {@link #read}.
     */
    void watch(Watcher watcher);

    /**
     * Releases threads and files. Calls that are under way complete or fail, later ones fail, and watchers hear of no
     * later commit. Does not wait for tasks that are still queued on the executor. Closing again does nothing.
     */
    @Override
    void close() throws IOException;
}
