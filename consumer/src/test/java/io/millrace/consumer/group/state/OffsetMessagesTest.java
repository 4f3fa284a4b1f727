package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.consumer.group.state.OffsetMessages.Committed;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.OffsetFetchResponse;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseGroup;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponsePartitions;
import io.millrace.protocol.message.OffsetFetchResponse.OffsetFetchResponseTopics;
import io.millrace.spi.record.TopicPartition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OffsetMessagesTest {
    private static final TopicPartition PARTITION = new TopicPartition("a", 0);

    @ParameterizedTest
    @EnumSource(
            names = {"COORDINATOR_LOAD_IN_PROGRESS", "NOT_COORDINATOR", "STALE_MEMBER_EPOCH", "UNSTABLE_OFFSET_COMMIT"})
    void k7AMinusOneBesideAnErrorIsAskedForAgain(ErrorCode error) {
        for (Committed answer : List.of(minusOne(error, ErrorCode.NONE), minusOne(ErrorCode.NONE, error))) {
            assertThat(answer.error()).isEqualTo(error);
            assertThat(answer.isWorthAskingAgain()).isTrue();
        }
    }

    @Test
    void k7OnlyAMinusOneWithoutAnErrorMeansNoCommit() {
        assertThat(minusOne(ErrorCode.NONE, ErrorCode.NONE)).isEqualTo(new Committed(ErrorCode.NONE, Optional.empty()));
    }

    private static Committed minusOne(ErrorCode groupError, ErrorCode partitionError) {
        var entry = new OffsetFetchResponsePartitions().committedOffset(-1).errorCode(partitionError.code());
        var group = new OffsetFetchResponseGroup()
                .errorCode(groupError.code())
                .topics(List.of(new OffsetFetchResponseTopics().name("a").partitions(List.of(entry))));
        return OffsetMessages.committed(new OffsetFetchResponse().groups(List.of(group)), Set.of(PARTITION))
                .get(PARTITION);
    }
}
