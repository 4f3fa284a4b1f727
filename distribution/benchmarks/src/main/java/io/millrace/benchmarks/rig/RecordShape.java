package io.millrace.benchmarks.rig;

/** What a round's topic holds. Keyed records are placed by the client's own partitioner; the others by number. */
public record RecordShape(int partitions, int valueBytes, boolean keyed) {
    public static RecordShape keyed(int partitions, int valueBytes) {
        return new RecordShape(partitions, valueBytes, true);
    }

    public static RecordShape unkeyed(int partitions, int valueBytes) {
        return new RecordShape(partitions, valueBytes, false);
    }
}
