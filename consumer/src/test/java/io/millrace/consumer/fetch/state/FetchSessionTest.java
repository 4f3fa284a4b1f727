package io.millrace.consumer.fetch.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.consumer.fetch.state.FetchSession.Wish;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FetchSessionTest {
    private record Key(UUID topicId, int partition) {}

    @Test
    void theBrokerAlwaysEndsUpWithExactlyTheWantedOffsets() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            FetchSession session = new FetchSession(1024);
            Map<Key, Long> onBroker = new HashMap<>();
            int nextEpoch = 0;
            for (int fetch = 0; fetch < 50; fetch++) {
                UUID topicId = new UUID(1, fetch / 20); // The topic is created again now and then.
                List<Wish> wishes = new ArrayList<>();
                Map<Key, Long> wanted = new HashMap<>();
                random.ints(4, 0, 6).distinct().forEach(index -> {
                    wanted.put(new Key(topicId, index), (long) random.nextInt(2));
                    wishes.add(wish(topicId, index, wanted.get(new Key(topicId, index))));
                });

                FetchRequest request = session.request(wishes);

                assertThat(request.sessionEpoch()).isEqualTo(nextEpoch);
                apply(request, onBroker);
                assertThat(onBroker).as("seed %d", seed).isEqualTo(wanted);
                int fate = random.nextInt(10);
                nextEpoch = fate < 2 ? 0 : nextEpoch + 1;
                if (fate == 0) {
                    session.onFailure();
                } else {
                    session.onResponse(fate == 1 ? 0 : 77);
                }
            }
        }
    }

    @Test
    void aPartitionThatHasNotMovedIsNotNamedAgain() {
        FetchSession session = new FetchSession(1024);
        UUID topicId = new UUID(1, 1);
        session.request(List.of(wish(topicId, 0, 5), wish(topicId, 1, 5)));
        session.onResponse(77);

        FetchRequest request = session.request(List.of(wish(topicId, 0, 5), wish(topicId, 1, 6)));

        assertThat(request.topics().get(0).partitions())
                .extracting(partition -> partition.partition())
                .containsExactly(1);
    }

    private static Wish wish(UUID topicId, int index, long offset) {
        return new Wish(new TopicPartition("a", index), topicId, 0, new Place(offset, 0), 0);
    }

    private static void apply(FetchRequest request, Map<Key, Long> onBroker) {
        if (request.sessionEpoch() == 0) {
            onBroker.clear();
        }
        for (var topic : request.topics()) {
            topic.partitions()
                    .forEach(each -> onBroker.put(new Key(topic.topicId(), each.partition()), each.fetchOffset()));
        }
        for (var topic : request.forgottenTopicsData()) {
            topic.partitions().forEach(index -> onBroker.remove(new Key(topic.topicId(), index)));
        }
    }
}
