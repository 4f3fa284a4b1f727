package io.millrace.acceptance.consumer;

import io.millrace.acceptance.support.Server;
import io.millrace.acceptance.support.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes consecutive numbers all over a topic, on a thread of its own. */
final class Traffic implements AutoCloseable {
    private final FutureTask<Integer> writing;
    private volatile boolean isRunning = true;

    Traffic(Server server, Topic topic) {
        writing = new FutureTask<>(() -> {
            int count = 0;
            try (var producer = server.producer(Map.of("linger.ms", 2))) {
                for (; isRunning; count++) {
                    producer.send(new ProducerRecord<>(topic.name(), "" + count, "" + count))
                            .get();
                }
            }
            return count;
        });
        new Thread(writing, "traffic").start();
    }

    /** Returns all that was written. */
    List<String> stop() throws ExecutionException, InterruptedException {
        isRunning = false;
        return ConsumerFixture.numbers(0, writing.get());
    }

    @Override
    public void close() throws ExecutionException, InterruptedException {
        stop();
    }
}
