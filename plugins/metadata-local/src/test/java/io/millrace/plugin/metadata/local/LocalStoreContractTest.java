package io.millrace.plugin.metadata.local;

import io.millrace.spi.Plugin;
import io.millrace.spi.metadata.MetadataStore;
import io.millrace.spi.metadata.StoreContext;
import io.millrace.testkit.MetadataStoreContract;
import java.io.IOException;
import java.util.ServiceLoader;

class LocalStoreContractTest extends MetadataStoreContract {
    @Override
    protected MetadataStore open(StoreContext context) throws IOException {
        Plugin plugin = ServiceLoader.load(Plugin.class).findFirst().orElseThrow();
        return plugin.metadataStores().get(0).configure(null).open(context);
    }
}
