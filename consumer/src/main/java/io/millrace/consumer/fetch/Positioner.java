package io.millrace.consumer.fetch;

import io.millrace.client.error.MillraceException;
import io.millrace.consumer.fetch.FetchSettings.OffsetReset;
import io.millrace.consumer.fetch.state.Position;
import io.millrace.consumer.fetch.state.Position.Gap;
import io.millrace.consumer.fetch.state.Position.Need;
import io.millrace.consumer.fetch.state.Position.Place;
import io.millrace.consumer.runtime.Monitor;
import io.millrace.spi.record.OffsetAndMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Looks up whatever a position needs before it can be fetched from. Runs on the I/O thread, under the consumer's lock. */
public final class Positioner {
    /** What the consumer's group knows of a partition. */
    public interface History {
        /** Completes under the consumer's lock, and empty only if there really is no commit. */
        CompletableFuture<Optional<OffsetAndMetadata>> committed(TopicPartition partition);

        /** Whether it came into being after the consumer subscribed, so that all its records are news. */
        boolean isNew(TopicPartition partition);
    }

    private record Question<A>(int version, CompletableFuture<A> answer, Consumer<A> onAnswer) {
        void settle() {
            onAnswer.accept(Monitor.resultOf(answer));
        }
    }

    private final Monitor monitor;
    private final Feeds feeds;
    private final OffsetLookups lookups;
    private final History history;
    private final OffsetReset reset;
    private final Map<Feed, Question<?>> questions = new HashMap<>();

    public Positioner(Monitor monitor, Feeds feeds, OffsetLookups lookups, History history, FetchSettings settings) {
        this.monitor = monitor;
        this.feeds = feeds;
        this.lookups = lookups;
        this.history = history;
        reset = settings.offsetReset();
    }

    public void advance(long nowNanos) {
        questions.entrySet().removeIf(open -> settle(open.getKey(), open.getValue()));
        for (Feed feed : feeds.all()) {
            Need need = feed.position.need();
            if (need == Need.A_DECISION) {
                feeds.stopped.add(feed);
            } else if (feed.wantsLookup(nowNanos) && !questions.containsKey(feed)) {
                questions.put(feed, ask(feed, need));
            }
        }
    }

    private Question<?> ask(Feed feed, Need need) {
        Position position = feed.position;
        if (need == Need.COMMITTED_OFFSET) {
            return new Question<>(position.version(), history.committed(feed.partition), commit -> start(feed, commit));
        }
        boolean wantsStart = need == Need.START_OFFSET || need == Need.START_TO_COMPARE;
        return new Question<>(
                position.version(),
                lookups.lookUp(feed.partition, wantsStart ? OffsetLookups.START : OffsetLookups.END),
                found -> position.onOffsetFound(found.offset()));
    }

    /** Returns whether the question is closed. */
    private boolean settle(Feed feed, Question<?> question) {
        if (question.version() != feed.position.version()) {
            question.answer().cancel(false);
        } else if (question.answer().isDone()) {
            try {
                question.settle();
            } catch (MillraceException refusal) {
                monitor.report(refusal);
                feed.retry.onFailure();
            }
        }
        return question.answer().isDone();
    }

    private void start(Feed feed, Optional<OffsetAndMetadata> commit) {
        if (commit.isPresent()) {
            feed.position.seek(Place.of(commit.get()));
        } else if (reset == OffsetReset.EARLIEST || history.isNew(feed.partition)) {
            feed.position.reset(Need.START_OFFSET);
        } else if (reset == OffsetReset.LATEST) {
            feed.position.reset(Need.END_OFFSET);
        } else {
            feed.position.stopAt(new Gap(Gap.Cause.NO_COMMIT, Position.UNKNOWN));
        }
    }
}
