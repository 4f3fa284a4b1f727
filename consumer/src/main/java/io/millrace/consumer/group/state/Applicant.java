package io.millrace.consumer.group.state;

import io.millrace.spi.record.TopicPartition;
import java.util.Set;

/**
 * A member of a classic group, as its leader sees it.
 *
 * @param claimed what it may still be reading
 * @param generation the last in which it took part, which settles rival claims
 */
record Applicant(String memberId, Set<String> topics, Set<TopicPartition> claimed, int generation) {}
