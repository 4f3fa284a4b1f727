package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;

/** Reaches into responses. */
public final class Responses {
    private Responses() {}

    public static <T> T only(Collection<T> items) {
        assertThat(items).hasSize(1);
        return items.iterator().next();
    }

    public static List<PartitionProduceResponse> partitions(ProduceResponseData response) {
        return only(response.responses()).partitionResponses().stream()
                .sorted(Comparator.comparingInt(PartitionProduceResponse::index))
                .toList();
    }

    public static List<PartitionData> partitions(FetchResponseData response) {
        assertError(response.errorCode(), Errors.NONE);
        return response.responses().stream()
                .flatMap(topic -> topic.partitions().stream())
                .toList();
    }

    /** Compares by name, so that a failure is readable. */
    public static void assertError(short code, Errors expected) {
        assertThat(Errors.forCode(code)).isEqualTo(expected);
    }

    public static void assertAppendedAt(PartitionProduceResponse response, long offset) {
        assertError(response.errorCode(), Errors.NONE);
        assertThat(response.baseOffset()).as("base offset").isEqualTo(offset);
    }

    public static void assertRefused(PartitionProduceResponse response, Errors expected) {
        assertError(response.errorCode(), expected);
        assertThat(response.baseOffset()).as("base offset of a refused batch").isEqualTo(-1);
    }
}
