package io.millrace.broker.coordinator;

import io.millrace.broker.cluster.ClusterChanges;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.log.LogStore;
import io.millrace.broker.partition.PartitionTable;
import io.millrace.broker.runtime.Machine;

/** The parts of a node on which coordinators run. */
public record Host(
        Machine machine,
        LogStore store,
        PartitionTable partitions,
        ClusterView view,
        ClusterChanges changes,
        ControllerClient controller) {}
