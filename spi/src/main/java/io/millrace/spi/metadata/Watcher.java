package io.millrace.spi.metadata;

import java.util.List;

/**
 * Follows a {@link MetadataStore}. Calls come one at a time, on any thread, each seeing the effects of the one before.
 * They must not block or throw. Revisions never go back.
 */
public interface Watcher {
    /**
     * Replaces all that the watcher knows. Always the first call, unless the store has failed, and may come again at
     * any time in place of commits that the store no longer has.
     */
    void onSnapshot(Snapshot snapshot);

    /** The very next commit, whole. The order of its writes means nothing. */
    void onCommit(long revision, List<Write> writes);

    /** The last call: this handle will never work again. Trouble that may pass, such as a lost peer, is not reported. */
    void onFailure(StoreException failure);
}
