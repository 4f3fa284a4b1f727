package io.millrace.spi.record;

record PlainMetadata(
        String topic, int partition, long offset, long timestamp, int serializedKeySize, int serializedValueSize)
        implements RecordMetadata {
    @Override
    public String toString() {
        return topic + "-" + partition + "@" + offset;
    }
}
