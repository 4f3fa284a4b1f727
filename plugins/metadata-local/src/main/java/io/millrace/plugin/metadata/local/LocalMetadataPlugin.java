package io.millrace.plugin.metadata.local;

import io.millrace.spi.Plugin;
import io.millrace.spi.metadata.MetadataStoreFactory;
import java.util.List;

/** Offers the metadata store {@code local}. */
public final class LocalMetadataPlugin implements Plugin {
    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<MetadataStoreFactory> metadataStores() {
        return List.of(new LocalStoreFactory());
    }
}
