package example;

import com.typesafe.config.ConfigFactory;
import io.millrace.plugin.metadata.local.LocalMetadataPlugin;
import io.millrace.spi.Plugin;
import io.millrace.spi.extension.PluginSettings;
import io.millrace.spi.metadata.MetadataStoreFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The plugin of PluginsIT: a bundled copy of the local store, which reports the classes that it can see. */
public final class ConflictingPlugin implements Plugin, MetadataStoreFactory {
    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<MetadataStoreFactory> metadataStores() {
        return List.of(this);
    }

    @Override
    public String name() {
        return "conflicting";
    }

    @Override
    public Opener configure(PluginSettings settings) {
        Path report = settings.path("report");
        Opener local = new LocalMetadataPlugin().metadataStores().get(0).configure(settings);
        return context -> {
            Files.write(report, List.of("library: " + ConfigFactory.owner(), "sees Netty: " + seesNetty()));
            return local.open(context);
        };
    }

    private static boolean seesNetty() {
        try {
            Class.forName("io.netty.buffer.ByteBuf", false, Thread.currentThread().getContextClassLoader());
            return true;
        } catch (ClassNotFoundException hidden) {
            return false;
        }
    }
}
