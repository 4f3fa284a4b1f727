package io.millrace.broker.api.records;

import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.Topic;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DescribeLogDirsRequest;
import io.millrace.protocol.message.DescribeLogDirsRequest.DescribableLogDirTopic;
import io.millrace.protocol.message.DescribeLogDirsResponse;
import io.millrace.protocol.message.DescribeLogDirsResponse.DescribeLogDirsPartition;
import io.millrace.protocol.message.DescribeLogDirsResponse.DescribeLogDirsResult;
import io.millrace.protocol.message.DescribeLogDirsResponse.DescribeLogDirsTopic;
import io.millrace.spi.disk.Disk;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DescribeLogDirs 1 to 5. A node has one folder, and a log's size includes what is still written behind. */
final class DescribeLogDirsHandler implements ApiHandler<DescribeLogDirsRequest, DescribeLogDirsResponse> {
    private final ClusterView cluster;
    private final PartitionTable table;
    private final LogStore store;
    private final ColdReads coldReads;

    @Inject
    DescribeLogDirsHandler(ClusterView cluster, PartitionTable table, LogStore store, ColdReads coldReads) {
        this.cluster = cluster;
        this.table = table;
        this.store = store;
        this.coldReads = coldReads;
    }

    @Override
    public ApiKey apiKey() {
        return ApiKey.DESCRIBE_LOG_DIRS;
    }

    @Override
    public CompletableFuture<DescribeLogDirsResponse> handle(DescribeLogDirsRequest request, RequestContext context) {
        return coldReads.submit(() -> new DescribeLogDirsResponse().results(List.of(describeFolder(request.topics()))));
    }

    private DescribeLogDirsResult describeFolder(@Nullable List<DescribableLogDirTopic> wanted) {
        var folder = new DescribeLogDirsResult().logDir(store.folder().toString());
        try {
            Disk.Space space = store.space();
            folder.totalBytes(space.totalBytes()).usableBytes(space.usableBytes());
        } catch (IOException fault) {
            return folder.errorCode(coldReads.report(fault).code());
        }
        List<DescribeLogDirsTopic> topics = new ArrayList<>();
        if (wanted == null) {
            for (Topic topic : cluster.topics()) {
                describe(topic, IntStream.range(0, topic.partitions().size()), topics);
            }
        } else {
            for (DescribableLogDirTopic named : wanted) {
                Topic topic = cluster.topic(named.topic());
                if (topic != null) {
                    describe(topic, named.partitions().stream().mapToInt(Integer::intValue), topics);
                }
            }
        }
        return folder.topics(topics);
    }

    private void describe(Topic topic, IntStream indexes, List<DescribeLogDirsTopic> into) {
        List<DescribeLogDirsPartition> held = new ArrayList<>();
        indexes.distinct().forEach(index -> {
            Partition partition = table.find(topic.id(), index);
            if (partition != null) {
                held.add(new DescribeLogDirsPartition()
                        .partitionIndex(index)
                        .partitionSize(partition.log().view().sizeInBytes()));
            }
        });
        if (!held.isEmpty()) {
            into.add(new DescribeLogDirsTopic().name(topic.name()).partitions(held));
        }
    }
}
