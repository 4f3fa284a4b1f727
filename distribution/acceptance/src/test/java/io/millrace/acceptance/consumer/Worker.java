package io.millrace.acceptance.consumer;

import static io.millrace.acceptance.consumer.ConsumerFixture.MOMENT;

import io.millrace.consumer.MillraceConsumer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** A member of a group that polls on a thread of its own, and leaves cleanly when closed. */
final class Worker implements AutoCloseable {
    private final FutureTask<?> loop;
    private volatile boolean isRunning = true;
    private volatile int partitions;

    private Worker(Consumer<Worker> body) {
        loop = new FutureTask<>(() -> body.accept(this), null);
        new Thread(loop, "worker").start();
    }

    static Worker ours(Map<String, Object> settings, String topic, Collection<String> received) {
        return new Worker(self -> {
            try (var consumer = new MillraceConsumer<String, String>(settings)) {
                consumer.subscribe(List.of(topic));
                while (self.isRunning) {
                    consumer.poll(MOMENT).forEach(record -> received.add(record.value()));
                    self.partitions = consumer.assignment().size();
                }
                consumer.commitSync();
            }
        });
    }

    static Worker stock(Map<String, Object> shared, String topic, Collection<String> received) {
        Map<String, Object> settings = new HashMap<>(shared);
        settings.put("auto.offset.reset", "earliest");
        if (settings.get("group.protocol").equals("classic")) {
            settings.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
        }
        return new Worker(self -> {
            try (var consumer = new KafkaConsumer<String, String>(settings)) {
                consumer.subscribe(List.of(topic));
                while (self.isRunning) {
                    consumer.poll(MOMENT).forEach(record -> received.add(record.value()));
                    self.partitions = consumer.assignment().size();
                }
            }
        });
    }

    /** Throws what ended the worker, if anything has. */
    int partitions() throws ExecutionException, InterruptedException {
        if (loop.isDone()) {
            loop.get();
        }
        return partitions;
    }

    @Override
    public void close() throws ExecutionException, InterruptedException {
        isRunning = false;
        loop.get();
    }
}
