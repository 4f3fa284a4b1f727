package io.millrace.broker;

import com.google.inject.AbstractModule;
import io.millrace.broker.api.admin.AdminSettings;
import io.millrace.broker.api.records.ColdReads;
import io.millrace.broker.api.records.RecordLimits;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.broker.runtime.Clock;

/** Offers the running parts of a node to the handlers. */
final class NodeModule extends AbstractModule {
    private final BrokerSettings settings;
    private final Clock clock;
    private final NodeCore.Parts node;
    private final ColdReads coldReads;

    NodeModule(BrokerSettings settings, Clock clock, NodeCore.Parts node, ColdReads coldReads) {
        this.settings = settings;
        this.clock = clock;
        this.node = node;
        this.coldReads = coldReads;
    }

    @Override
    protected void configure() {
        bind(AdminSettings.class)
                .toInstance(new AdminSettings(settings.nodeId(), settings.autoCreateTopics(), settings.described()));
        bind(RecordLimits.class).toInstance(settings.recordLimits());
        bind(Clock.class).toInstance(clock);
        bind(ColdReads.class).toInstance(coldReads);
        bind(GroupCoordinator.class).toInstance(node.groups());
        bind(LogStore.class).toInstance(node.logs());
        bind(PartitionTable.class).toInstance(node.partitions());
        bind(ClusterView.class).toInstance(node.control().view());
        bind(ControllerClient.class).toInstance(node.control().client());
        bind(Leaders.class).toInstance(new Leaders(node.control().view(), node.partitions()));
    }
}
