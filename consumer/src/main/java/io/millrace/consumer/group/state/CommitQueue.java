package io.millrace.consumer.group.state;

import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Commits in the order in which they were asked for. All that wait go into one request, and only one request is in
 * flight, so a retry never overwrites a later commit. Guarded by the consumer's lock.
 *
 * @param <T> how the caller learns of a commit's fate
 */
public final class CommitQueue<T> {
    /** One call of the application's, or one automatic commit. */
    public record Commit<T>(Map<TopicPartition, OffsetAndMetadata> offsets, long deadlineNanos, T ticket) {}

    private final List<Commit<T>> waiting = new ArrayList<>();
    private final List<Commit<T>> sent = new ArrayList<>();
    private boolean isInFlight;

    public void add(Commit<T> commit) {
        waiting.add(commit);
    }

    public boolean isEmpty() {
        return waiting.isEmpty() && sent.isEmpty();
    }

    /** The offsets to send now, if any. The request's end must be told to {@link #finish} or {@link #retry}. */
    public @Nullable Map<TopicPartition, OffsetAndMetadata> send() {
        if (isInFlight || waiting.isEmpty()) {
            return null;
        }
        isInFlight = true;
        sent.addAll(waiting);
        waiting.clear();
        Map<TopicPartition, OffsetAndMetadata> merged = new HashMap<>();
        sent.forEach(commit -> merged.putAll(commit.offsets()));
        return merged;
    }

    /** Returns the commits that the request stood for. */
    public List<Commit<T>> finish() {
        isInFlight = false;
        return take(sent, commit -> true);
    }

    public void retry() {
        waiting.addAll(0, finish());
    }

    /** Gives up on commits, sent or not, and returns them. They are never sent again. */
    public List<Commit<T>> abandon(Predicate<Commit<T>> which) {
        List<Commit<T>> abandoned = take(sent, which);
        abandoned.addAll(take(waiting, which));
        return abandoned;
    }

    private static <T> List<Commit<T>> take(List<Commit<T>> from, Predicate<Commit<T>> which) {
        List<Commit<T>> taken = new ArrayList<>();
        from.removeIf(commit -> which.test(commit) && taken.add(commit));
        return taken;
    }
}
