package io.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.metadata.Snapshot;
import io.millrace.spi.metadata.StoreException;
import io.millrace.spi.metadata.Watcher;
import io.millrace.spi.metadata.Write;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps each state that a watch passes through. The store's calls are serial, and one test thread reads. */
final class RecordingWatcher implements Watcher {
    record State(long revision, boolean fromSnapshot, Map<String, String> contents) {}

    private final Map<String, String> contents = new HashMap<>();
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();

    static String text(ByteBuffer value) {
        return UTF_8.decode(value).toString();
    }

    static Map<String, String> contentsOf(Snapshot snapshot) {
        Map<String, String> contents = new HashMap<>();
        snapshot.entries().forEach(entry -> contents.put(entry.key(), text(entry.value())));
        return contents;
    }

    @Override
    public void onSnapshot(Snapshot snapshot) {
        contents.clear();
        contents.putAll(contentsOf(snapshot));
        events.add(new State(snapshot.revision(), true, Map.copyOf(contents)));
    }

    @Override
    public void onCommit(long revision, List<Write> writes) {
        for (Write write : writes) {
            ByteBuffer value = write.value();
            contents.compute(write.key(), (key, old) -> value == null ? null : text(value));
        }
        events.add(new State(revision, false, Map.copyOf(contents)));
    }

    @Override
    public void onFailure(StoreException failure) {
        events.add(failure);
    }

    /** Waits for a state at or past a revision, and returns all states since the last call. */
    List<State> statesUpTo(long revision) throws InterruptedException {
        List<State> states = new ArrayList<>();
        do {
            Object event = events.poll(MetadataStoreContract.PATIENCE_SECONDS, SECONDS);
            assertThat(event)
                    .as("the watch on its way to revision %d", revision)
                    .isInstanceOf(State.class);
            states.add((State) event);
        } while (states.get(states.size() - 1).revision() < revision);
        return states;
    }
}
