package io.millrace.broker.api.records;

import io.millrace.broker.log.LogView;
import io.millrace.broker.log.segment.Slice;
import io.millrace.broker.log.state.EpochEnd;
import io.millrace.broker.partition.Leaders;
import io.millrace.broker.partition.Partition;
import io.millrace.broker.partition.TopicRef;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.FetchRequest.FetchPartition;
import io.millrace.protocol.message.FetchResponse.EpochEndOffset;
import io.millrace.protocol.message.FetchResponse.PartitionData;
import io.millrace.protocol.record.Compression;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One partition of a fetch: what the client wants, what the last read found, and what the client was last told. */
final class FetchTarget {
    private static final int FIRST_VERSION_WITH_ZSTD = 10;
    private static final long UNKNOWN = -1;
    private static final long NEVER_TOLD = -2;

    private final TopicRef topic;
    private FetchPartition wanted;

    private @Nullable Partition partition;
    private ErrorCode error = ErrorCode.NONE;
    private @Nullable EpochEnd divergence;
    private @Nullable Slice records;
    private long highWatermark;
    private long startOffset;

    private long toldHighWatermark = NEVER_TOLD;
    private long toldStartOffset = NEVER_TOLD;

    FetchTarget(TopicRef topic, FetchPartition wanted) {
        this.topic = topic;
        this.wanted = wanted;
    }

    void want(FetchPartition wanted) {
        this.wanted = wanted;
    }

    /** Null if it could not be resolved. */
    @Nullable
    Partition partition() {
        return partition;
    }

    /** Looks the partition up for a new request. */
    void resolve(Leaders leaders, short version) {
        partition = null;
        divergence = null;
        error = ErrorCode.NONE;
        try {
            Partition found = leaders.find(topic, wanted.partition(), wanted.currentLeaderEpoch());
            if (version < FIRST_VERSION_WITH_ZSTD
                    && found.settings().batchRules().targetCompression() == Compression.ZSTD) {
                throw new ApiException(ErrorCode.UNSUPPORTED_COMPRESSION_TYPE, "This client cannot read zstd.");
            }
            if (wanted.lastFetchedEpoch() >= 0) {
                checkDivergence(found.log().endOfEpoch(wanted.lastFetchedEpoch()));
            }
            partition = found;
        } catch (ApiException refusal) {
            error = refusal.error();
        }
    }

    /** Whether the client has read records that this log no longer holds (KIP-595). */
    private void checkDivergence(EpochEnd end) {
        if (end.equals(EpochEnd.UNKNOWN)) {
            throw new ApiException(ErrorCode.OFFSET_OUT_OF_RANGE, "The last fetched epoch is unknown here.");
        }
        if (end.epoch() < wanted.lastFetchedEpoch() || end.endOffset() < wanted.fetchOffset()) {
            divergence = end;
        }
    }

    /** Whether {@link #read} may wait for the disk. */
    boolean isCold() {
        return partition != null
                && wanted.fetchOffset() < partition.highWatermark()
                && !partition.log().view().isWarm(wanted.fetchOffset());
    }

    /** Looks at the log again, and returns how many bytes it found. */
    int read(int maxBytes, boolean atLeastOne, ColdReads faults) {
        records = null;
        if (partition == null || error != ErrorCode.NONE) {
            return 0;
        }
        long limit = partition.highWatermark();
        LogView log = partition.log().view();
        try {
            partition.requireLeader(wanted.currentLeaderEpoch());
            records = read(log, limit, Math.max(0, Math.min(maxBytes, wanted.partitionMaxBytes())), atLeastOne);
        } catch (ApiException refusal) {
            error = refusal.error();
        } catch (IOException fault) {
            if (partition.hasMovedOnFrom(log)) {
                return read(maxBytes, atLeastOne, faults);
            }
            error = faults.report(fault);
        }
        return records == null ? 0 : records.sizeInBytes();
    }

    private @Nullable Slice read(LogView log, long limit, int maxBytes, boolean atLeastOne) throws IOException {
        long offset = wanted.fetchOffset();
        highWatermark = limit;
        startOffset = log.startOffset();
        if (offset < startOffset || (offset > log.endOffset() && divergence == null)) {
            throw new ApiException(ErrorCode.OFFSET_OUT_OF_RANGE, "The log does not reach this offset.");
        }
        boolean hasRecords = offset < highWatermark && divergence == null;
        return hasRecords && (maxBytes > 0 || atLeastOne)
                ? log.read(offset, highWatermark, maxBytes, atLeastOne)
                : null;
    }

    /** The memory that sending what was found will take. */
    int copiedBytes() {
        return records == null ? 0 : SliceRecords.copiedBytes(records);
    }

    /** Whether waiting would not help: the client must act, or more is there than one response can take. */
    boolean isUrgent() {
        return error != ErrorCode.NONE
                || divergence != null
                || (records != null && records.endOffset() < highWatermark);
    }

    /** What the last read found; null if the client knows it all. */
    @Nullable
    PartitionData takeNews() {
        Slice found = records;
        records = null;
        if (error != ErrorCode.NONE) {
            highWatermark = UNKNOWN;
            startOffset = UNKNOWN;
        } else if ((found == null || found.sizeInBytes() == 0)
                && divergence == null
                && highWatermark == toldHighWatermark
                && startOffset == toldStartOffset) {
            return null;
        }
        toldHighWatermark = highWatermark;
        toldStartOffset = startOffset;
        var news = new PartitionData()
                .partitionIndex(wanted.partition())
                .errorCode(error.code())
                .highWatermark(highWatermark)
                .lastStableOffset(highWatermark)
                .logStartOffset(startOffset);
        if (divergence != null && error == ErrorCode.NONE) {
            news.divergingEpoch(new EpochEndOffset().epoch(divergence.epoch()).endOffset(divergence.endOffset()));
        }
        return found == null ? news : news.records(new SliceRecords(found));
    }
}
