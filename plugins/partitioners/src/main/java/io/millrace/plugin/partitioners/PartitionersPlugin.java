package io.millrace.plugin.partitioners;

import io.millrace.spi.Plugin;
import io.millrace.spi.extension.Factory;
import io.millrace.spi.partitioner.Partitioner;
import java.util.List;

/** Offers the built-in partitioners. */
public final class PartitionersPlugin implements Plugin {
    @Override
    public int spiVersion() {
        return SPI_VERSION;
    }

    @Override
    public List<Factory<Partitioner>> partitioners() {
        return List.of(
                Factory.of("murmur2", Murmur2Partitioner::new),
                Factory.of(
                        "round-robin",
                        RoundRobinPartitioner::new,
                        "org.apache.kafka.clients.producer.RoundRobinPartitioner"),
                Factory.of("crc32", Crc32Partitioner::new),
                Factory.of("consistent-hash", ConsistentHashPartitioner::new));
    }
}
