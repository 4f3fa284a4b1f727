package io.millrace.consumer.group;

import io.millrace.client.cluster.TopicInfo;
import io.millrace.consumer.group.state.Catalog;
import io.millrace.consumer.runtime.TopicWatch;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Answers a membership's questions from the cluster view. Guarded by the consumer's lock. */
record ViewCatalog(TopicWatch.Interest interest) implements Catalog {
    @Override
    public @Nullable String nameOf(UUID topicId) {
        for (TopicInfo topic : interest.view().topics().values()) {
            if (topic.id().equals(topicId)) {
                return topic.name();
            }
        }
        return null;
    }

    @Override
    public int partitionCount(String name) {
        TopicInfo topic = interest.view().topic(name);
        return topic == null ? 0 : topic.partitions().size();
    }

    @Override
    public void refresh(Set<String> topics) {
        interest.watch(topics);
    }

    @Override
    public boolean isFresh() {
        return interest.isFresh();
    }
}
