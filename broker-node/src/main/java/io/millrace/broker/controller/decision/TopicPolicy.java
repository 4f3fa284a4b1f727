package io.millrace.broker.controller.decision;

import io.millrace.broker.cluster.TopicSettings;

/**
 * What a new topic gets unless it asks otherwise, and how much all topics may ask for.
 *
 * @param maxPartitions over all topics of the cluster
 */
public record TopicPolicy(
        int defaultPartitions, int defaultReplicationFactor, TopicSettings defaultSettings, int maxPartitions) {}
