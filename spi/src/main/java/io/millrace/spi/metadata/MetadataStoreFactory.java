package io.millrace.spi.metadata;

import io.millrace.spi.extension.Named;
import io.millrace.spi.extension.PluginSettings;
import java.io.IOException;

/** A kind of metadata store, chosen by the setting {@code metadata.store}. */
public interface MetadataStoreFactory extends Named {
    /**
     * Reads the settings under {@code metadata.<name>} and does nothing else. The result is used only if no setting of
     * the node has a problem.
     */
    Opener configure(PluginSettings settings);

    /** A store that is configured but not yet open. */
    @FunctionalInterface
    interface Opener {
        /**
         * Opens the store, which the caller closes. May block on the disk, but waits neither for other nodes nor for
         * the context's executor.
         *
         * @throws IOException with a one-line message that names the place, the cause and the fix. Files that are
         *     damaged or in a newer format are left untouched, and nothing is left open.
         */
        MetadataStore open(StoreContext context) throws IOException;
    }
}
