package io.millrace.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.protocol.record.BatchBuilder;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.Compression;
import io.millrace.protocol.record.RecordCursor;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a batch that a broker found too large in two. That is rare, so it copies freely. */
final class BatchSplitter {
    private BatchSplitter() {}

    /** Two batches in the same codec, each with half of the records. */
    static List<BatchView> halves(PagedBytes sealed) {
        byte[] copy = new byte[sealed.sizeInBytes()];
        sealed.copyTo(copy, 0);
        BatchView whole = new BatchView().wrap(ByteBuffer.wrap(copy), 0);
        RecordCursor records = new RecordCursor(Integer.MAX_VALUE).wrap(whole);
        int firstCount = whole.recordCount() / 2;
        return List.of(
                take(records, firstCount, whole.compression()),
                take(records, whole.recordCount() - firstCount, whole.compression()));
    }

    private static BatchView take(RecordCursor records, int count, Compression compression) {
        BatchBuilder half = new BatchBuilder().compression(compression);
        for (int i = 0; i < count && records.next(); i++) {
            half.add(records.timestamp(), copyOf(records.key()), copyOf(records.value()));
            while (records.nextHeader()) {
                half.header(UTF_8.decode(records.headerKey()).toString(), copyOf(records.headerValue()));
            }
        }
        return new BatchView().wrap(half.build(), 0);
    }

    private static byte @Nullable [] copyOf(@Nullable ByteBuffer field) {
        if (field == null) {
            return null;
        }
        byte[] copy = new byte[field.remaining()];
        field.get(copy);
        return copy;
    }
}
