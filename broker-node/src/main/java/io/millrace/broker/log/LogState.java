package io.millrace.broker.log;

import io.millrace.broker.log.segment.Segment;
import io.millrace.broker.log.segment.SegmentStorage;
import io.millrace.broker.log.state.CompactionProgress;
import io.millrace.broker.log.state.LeaderEpochs;
import io.millrace.broker.log.state.ProducerStates;
import io.millrace.broker.stored.Checkpoint.StoredLog;
import io.millrace.broker.stored.Checkpoint.StoredSegment;
import io.millrace.protocol.record.BatchView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** All that makes up one log: a recovery point with the changes since. Guarded by the {@link Log}'s lock. */
final class LogState {
    private final LogId id;
    private final Path folder;
    private final SegmentStorage storage;
    private final ProducerStates producers;
    private final LeaderEpochs epochs;
    private CompactionProgress compaction;
    private volatile LogView view;
    private long lastSequence;

    LogState(StoredLog stored, Path root, SegmentStorage storage) {
        this.id = new LogId(stored.topicId(), stored.partition());
        this.folder = root.resolve(id.folderName());
        this.storage = storage;
        this.producers = new ProducerStates(stored.producers());
        this.epochs = new LeaderEpochs(stored.epochs());
        this.compaction = CompactionProgress.of(stored.compactedOffset(), stored.tombstones());
        this.lastSequence = stored.lastSequence();
        List<Segment> segments = new ArrayList<>();
        for (StoredSegment segment : stored.segments()) {
            segments.add(new Segment(storage, folder, segment));
        }
        this.view = new LogView(
                stored.startOffset(),
                segments.isEmpty() ? List.of(new Segment(storage, folder, 0)) : List.copyOf(segments));
    }

    static LogState empty(LogId id, Path root, SegmentStorage storage) {
        return new LogState(new StoredLog().topicId(id.topicId()).partition(id.partition()), root, storage);
    }

    LogId id() {
        return id;
    }

    Path folder() {
        return folder;
    }

    /** Needs no lock. */
    LogView view() {
        return view;
    }

    ProducerStates producers() {
        return producers;
    }

    LeaderEpochs epochs() {
        return epochs;
    }

    CompactionProgress compaction() {
        return compaction;
    }

    void onCompacted(CompactionProgress progress) {
        compaction = progress;
    }

    /** Puts a compacted segment in the place of a run of others, unless one of them has left the log. */
    boolean replace(List<Segment> sources, Segment compacted) {
        List<Segment> segments = new ArrayList<>(view.segments());
        int first = Collections.indexOfSubList(segments, sources);
        if (first < 0) {
            return false;
        }
        segments.subList(first + 1, first + sources.size()).clear();
        segments.set(first, compacted);
        view = new LogView(view.startOffset(), List.copyOf(segments));
        return true;
    }

    long lastSequence() {
        return lastSequence;
    }

    /** Returns the segments that the change made obsolete. */
    List<Segment> apply(long sequence, LogChange change) {
        lastSequence = sequence;
        switch (change.kind()) {
            case CREATE -> {}
            case APPEND -> append(Objects.requireNonNull(change.batch()), change.value());
            case ROLL -> roll();
            case BEGIN_EPOCH -> epochs.begin((int) change.value(), view.endOffset());
            case DELETE_BEFORE -> {
                return deleteBefore(change.value());
            }
            case DELETE -> {
                return view.segments();
            }
        }
        return List.of();
    }

    private void append(BatchView batch, long nowMillis) {
        if (batch.baseOffset() != view.endOffset()) {
            throw new IllegalStateException(
                    "%s ends at offset %d, but got offset %d".formatted(folder, view.endOffset(), batch.baseOffset()));
        }
        view.active().append(batch, nowMillis);
        producers.onAppended(batch, nowMillis);
    }

    void roll() {
        if (view.active().size() > 0) {
            List<Segment> segments = new ArrayList<>(view.segments());
            segments.add(new Segment(storage, folder, view.endOffset()));
            view = new LogView(view.startOffset(), List.copyOf(segments));
        }
    }

    private List<Segment> deleteBefore(long offset) {
        if (offset <= view.startOffset()) {
            return List.of();
        }
        if (offset == view.endOffset()) {
            roll();
        }
        List<Segment> segments = view.segments();
        int firstKept = view.indexOf(offset);
        view = new LogView(offset, List.copyOf(segments.subList(firstKept, segments.size())));
        epochs.trimBefore(offset);
        return segments.subList(0, firstKept);
    }

    StoredLog toStored() {
        List<StoredSegment> segments = new ArrayList<>(view.segments().size());
        for (Segment segment : view.segments()) {
            segments.add(segment.toStored());
        }
        return new StoredLog()
                .topicId(id.topicId())
                .partition(id.partition())
                .lastSequence(lastSequence)
                .startOffset(view.startOffset())
                .segments(segments)
                .compactedOffset(compaction.compactedOffset())
                .tombstones(compaction.toStored())
                .epochs(epochs.toStored())
                .producers(producers.toStored());
    }
}
