package io.millrace.plugin.metadata.local;

import io.millrace.spi.extension.PluginSettings;
import io.millrace.spi.metadata.MetadataStoreFactory;

/** The store has no settings. */
final class LocalStoreFactory implements MetadataStoreFactory {
    @Override
    public String name() {
        return "local";
    }

    @Override
    public Opener configure(PluginSettings settings) {
        return LocalStore::open;
    }
}
