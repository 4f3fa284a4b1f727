package io.millrace.protocol.record;

import java.util.function.IntPredicate;

/**
 * Takes records out of stored batches. The rest keep their bytes, and the batch keeps its offsets and sequences, even
 * if nothing else is left of it. Owned by one thread.
 */
public final class BatchFilter {
    private final RecordCursor records = new RecordCursor(Integer.MAX_VALUE);
    private final Scratch kept = new Scratch();
    private final Scratch out = new Scratch();
    private final BatchView result = new BatchView();

    /**
     * @param keep asked once for each record, in order, with its index in the batch
     * @return a batch that is valid until the next call
     */
    public BatchView filter(BatchView batch, IntPredicate keep) {
        kept.clear();
        out.clear();
        out.write(batch.buffer(), batch.start(), BatchView.HEADER_BYTES);
        Compression compression = batch.compression();
        int count = 0;
        long maxTimestamp = BatchView.NO_TIMESTAMP;
        records.wrap(batch);
        for (int index = 0; records.next(); index++) {
            if (keep.test(index)) {
                records.copyRecordTo(compression == Compression.NONE ? out : kept);
                maxTimestamp = Math.max(maxTimestamp, records.timestamp());
                count++;
            }
        }
        if (kept.size() > 0) {
            compression.deflate(kept, out);
        }
        result.wrap(out.contents(), 0).assignRecordCount(count);
        result.seal(out.size(), count > 0 ? batch.attributes() : batch.attributes() & ~compression.id(), maxTimestamp);
        return result;
    }
}
