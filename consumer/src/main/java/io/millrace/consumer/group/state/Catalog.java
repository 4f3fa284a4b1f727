package io.millrace.consumer.group.state;

import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a membership needs to know of topics. No method waits. */
public interface Catalog {
    /** Null if no such topic is known yet. */
    @Nullable
    String nameOf(UUID topicId);

    /** Zero if the topic is unknown. */
    int partitionCount(String topic);

    /** Asks for a new look at the cluster, which from then on includes these topics. */
    void refresh(Set<String> topics);

    /** Whether the last {@link #refresh} is done. */
    boolean isFresh();
}
