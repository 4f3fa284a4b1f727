package io.millrace.consumer;

import io.millrace.client.error.InterruptException;
import io.millrace.consumer.batch.RecordView;
import io.millrace.consumer.error.CorruptRecordException;
import io.millrace.consumer.error.RecordDeserializationException;
import io.millrace.consumer.fetch.Deliverer;
import io.millrace.consumer.group.Group;
import io.millrace.consumer.runtime.Monitor;
import java.util.function.Consumer;

/** The loop inside {@code poll}. Owned by the thread that polls. */
final class Poller {
    private final Engine engine;
    private final Monitor monitor;
    private final Commits commits;
    private final Handover handover;
    private final Deliverer deliverer;
    private boolean isDelivering;

    Poller(Engine engine, Commits commits, Handover handover) {
        this.engine = engine;
        this.commits = commits;
        this.handover = handover;
        monitor = engine.monitor;
        deliverer = new Deliverer(monitor, engine.feeds, engine.settings.fetch());
    }

    /** Whether a visitor, a deserializer or an interceptor is running. */
    boolean isDelivering() {
        return isDelivering;
    }

    <K, V> ConsumerRecords<K, V> poll(long deadlineNanos, RecordCollector<K, V> collector) {
        try {
            visit(deadlineNanos, collector);
            return collector.take();
        } catch (RecordDeserializationException | CorruptRecordException e) {
            ConsumerRecords<K, V> before = collector.take();
            if (before.isEmpty()) {
                throw e;
            }
            return before; // The position is at the bad record, so the next poll meets it again.
        } catch (RuntimeException | Error e) {
            if (!collector.take().isEmpty()) {
                synchronized (monitor) {
                    engine.feeds.rewind();
                }
            }
            throw e;
        }
    }

    /** Returns as soon as any record has been visited. */
    int visit(long deadlineNanos, Consumer<? super RecordView> visitor) {
        while (true) {
            long passes = comeBackForMore();
            commits.runCallbacks();
            Group group = engine.group;
            if (group != null) {
                handover.catchUp(group.member().holdings());
            }
            synchronized (monitor) {
                engine.feeds.start();
                engine.gaps.raise();
            }
            int count = deliver(visitor);
            if (count > 0 || !monitor.awaitPassAfter(passes, deadlineNanos)) {
                return count;
            }
        }
    }

    private long comeBackForMore() {
        synchronized (monitor) {
            engine.feeds.markHandled();
            monitor.throwIfWoken();
            if (Thread.interrupted()) { // While records keep coming, no wait would notice.
                throw new InterruptException("records", new InterruptedException());
            }
            if (engine.feeds.isEmpty() && !engine.subscription.isActive()) {
                throw new IllegalStateException("There is nothing to poll. Call subscribe or assign first.");
            }
            if (engine.group != null) {
                engine.group.member().onPoll(System.nanoTime());
            }
            monitor.throwReported();
            return monitor.passes();
        }
    }

    private int deliver(Consumer<? super RecordView> visitor) {
        isDelivering = true;
        try {
            return deliverer.deliver(engine.settings.maxPollRecords(), visitor);
        } finally {
            isDelivering = false;
        }
    }
}
