package io.millrace.acceptance.support;

import static io.millrace.acceptance.support.Responses.assertError;
import static io.millrace.acceptance.support.Responses.only;
import static io.millrace.acceptance.support.Responses.partitions;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochRequestData.OffsetForLeaderPartition;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData;
import org.apache.kafka.common.message.OffsetForLeaderEpochResponseData.EpochEndOffset;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;

/** One partition, reached over a raw connection with no retries in between. */
public record RawPartition(Connection connection, Topic topic, int index) {
    public RawPartition(Connection connection, Topic topic) {
        this(connection, topic, 0);
    }

    public PartitionProduceResponse produce(MemoryRecords records) throws IOException {
        ProduceRequestData request = Requests.produce(topic, records);
        only(only(request.topicData()).partitionData()).setIndex(index);
        return only(partitions(connection.call(request, ProduceResponseData.class)));
    }

    /** Produces each batch, which must be accepted. */
    public void append(MemoryRecords... batches) throws IOException {
        for (MemoryRecords batch : batches) {
            assertError(produce(batch).errorCode(), Errors.NONE);
        }
    }

    public PartitionData fetch(long offset) throws IOException {
        return fetch(Requests.at(index, offset));
    }

    public PartitionData fetch(FetchPartition wanted) throws IOException {
        return only(partitions(connection.call(Requests.fetch(topic, wanted), FetchResponseData.class)));
    }

    /** Every batch from the start of the log, as stored. */
    public List<RecordBatch> batches() throws IOException {
        var batches = new ArrayList<RecordBatch>();
        long end = endOffset();
        for (long next = listOffset(Requests.EARLIEST).offset(); next < end; ) {
            List<RecordBatch> fetched = Batches.in(fetch(next));
            assertThat(fetched)
                    .as("batches from offset %d, below the end %d", next, end)
                    .isNotEmpty();
            batches.addAll(fetched);
            next = fetched.get(fetched.size() - 1).nextOffset();
        }
        return batches;
    }

    public List<String> values() throws IOException {
        return Batches.values(batches());
    }

    public ListOffsetsPartitionResponse listOffset(long timestamp) throws IOException {
        return listOffset(new ListOffsetsPartition().setTimestamp(timestamp));
    }

    public ListOffsetsPartitionResponse listOffset(ListOffsetsPartition wanted) throws IOException {
        var request = Requests.listOffsets(topic, wanted.setPartitionIndex(index));
        return only(only(connection.call(request, ListOffsetsResponseData.class).topics())
                .partitions());
    }

    public long endOffset() throws IOException {
        ListOffsetsPartitionResponse latest = listOffset(Requests.LATEST);
        assertError(latest.errorCode(), Errors.NONE);
        return latest.offset();
    }

    public EpochEndOffset endOfEpoch(int epoch) throws IOException {
        return endOfEpoch(new OffsetForLeaderPartition().setLeaderEpoch(epoch));
    }

    public EpochEndOffset endOfEpoch(OffsetForLeaderPartition wanted) throws IOException {
        var request = Requests.endOfEpoch(topic, wanted.setPartition(index));
        return only(only(connection
                        .call(request, OffsetForLeaderEpochResponseData.class)
                        .topics())
                .partitions());
    }

    public int leaderEpoch() throws IOException {
        var response = connection.call(Requests.metadata(topic.name()), MetadataResponseData.class);
        return only(response.topics()).partitions().stream()
                .filter(partition -> partition.partitionIndex() == index)
                .findAny()
                .orElseThrow()
                .leaderEpoch();
    }
}
