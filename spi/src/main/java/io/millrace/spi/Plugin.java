package io.millrace.spi;

import io.millrace.spi.cleanup.CompactionPolicyFactory;
import io.millrace.spi.cleanup.RetentionPolicyFactory;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.interceptor.ConsumerInterceptor;
import io.millrace.spi.interceptor.ProducerInterceptor;
import io.millrace.spi.metadata.MetadataStoreFactory;
import io.millrace.spi.partitioner.Partitioner;
import io.millrace.spi.serializer.Deserializer;
import io.millrace.spi.serializer.Serializer;
import java.util.List;

/**
 * Offers extensions to the host. Name the class in {@code META-INF/services/io.millrace.spi.Plugin} and give it a
 * public constructor without parameters.
 *
 * <p>Every installed plugin is created and asked for its extensions at each start, used or not. So neither step may
 * block, start a thread or load a large library: leave that to the extension, once it is chosen. Throwing stops the
 * start.
 */
public interface Plugin {
    /** Rises with each change to the SPI that breaks plugins compiled before it. */
    int SPI_VERSION = 1;

    /**
     * Write {@code return SPI_VERSION;}. The compiler copies the number into the plugin, so the host learns which SPI
     * it was built for, and refuses any but its own. A default method could only report the host's number.
     */
    int spiVersion();

    default List<MetadataStoreFactory> metadataStores() {
        return List.of();
    }

    default List<Factory<Serializer<?>>> serializers() {
        return List.of();
    }

    default List<Factory<Deserializer<?>>> deserializers() {
        return List.of();
    }

    default List<Factory<Partitioner>> partitioners() {
        return List.of();
    }

    default List<Factory<ProducerInterceptor<?, ?>>> producerInterceptors() {
        return List.of();
    }

    default List<Factory<ConsumerInterceptor<?, ?>>> consumerInterceptors() {
        return List.of();
    }

    default List<RetentionPolicyFactory> retentionPolicies() {
        return List.of();
    }

    default List<CompactionPolicyFactory> compactionPolicies() {
        return List.of();
    }
}
