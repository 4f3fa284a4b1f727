package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest.Cursor;
import io.millrace.protocol.message.DescribeTopicPartitionsRequest.TopicRequest;
import io.millrace.protocol.message.DescribeTopicPartitionsResponse;
import io.millrace.protocol.message.DescribeTopicPartitionsResponse.DescribeTopicPartitionsResponseTopic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DescribeTopicPartitionsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void pagesOfAnySizeListEachPartitionOnceInOrder() {
        node.create("c", 2);
        node.create("a", 3);
        node.create("b", 1);

        for (int limit = 0; limit <= 7; limit++) {
            assertThat(readAllPages(request(), limit)).containsExactly("a0", "a1", "a2", "b0", "c0", "c1");
            assertThat(readAllPages(request("c", "a", "c"), limit)).containsExactly("a0", "a1", "a2", "c0", "c1");
        }
    }

    @Test
    void aPageHoldsAtMostTwoThousandPartitions() {
        node.create("t", 2001);

        DescribeTopicPartitionsResponse page = apis.call(request().responsePartitionLimit(Integer.MAX_VALUE));

        assertThat(page.topics().get(0).partitions()).hasSize(2000);
        assertThat(page.nextCursor().partitionIndex()).isEqualTo(2000);
    }

    @Test
    void reportsUnknownAndInvalidNamesAndCreatesNothing() {
        assertThat(errorsOf(request("a b", "none")))
                .containsExactly(ErrorCode.INVALID_TOPIC_EXCEPTION, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
        assertThat(node.view().topics()).isEmpty();
    }

    @Test
    void aCursorMayPointPastATopicButNotOutsideTheRequest() {
        node.create("t", 1);

        assertThat(errorsOf(request("t").cursor(cursor("other", 0)))).containsExactly(ErrorCode.INVALID_REQUEST);
        assertThat(errorsOf(request("t").cursor(cursor("t", -1)))).containsExactly(ErrorCode.INVALID_REQUEST);
        assertThat(readAllPages(request("t").cursor(cursor("t", Integer.MAX_VALUE)), 1))
                .isEmpty();
        assertThat(readAllPages(request().cursor(cursor("deleted-meanwhile", 5)), 1))
                .containsExactly("t0");
    }

    private List<String> readAllPages(DescribeTopicPartitionsRequest request, int limit) {
        List<String> partitions = new ArrayList<>();
        while (true) {
            DescribeTopicPartitionsResponse page = apis.call(request.responsePartitionLimit(limit));
            int before = partitions.size();
            page.topics()
                    .forEach(found -> found.partitions()
                            .forEach(partition -> partitions.add(found.name() + partition.partitionIndex())));
            if (page.nextCursor() == null) {
                return partitions;
            }
            assertThat(partitions).hasSize(before + Math.max(1, limit));
            request.cursor(
                    cursor(page.nextCursor().topicName(), page.nextCursor().partitionIndex()));
        }
    }

    private List<ErrorCode> errorsOf(DescribeTopicPartitionsRequest request) {
        return errors(apis.call(request).topics(), DescribeTopicPartitionsResponseTopic::errorCode);
    }

    private static DescribeTopicPartitionsRequest request(String... names) {
        return new DescribeTopicPartitionsRequest()
                .topics(Arrays.stream(names)
                        .map(name -> new TopicRequest().name(name))
                        .toList());
    }

    private static Cursor cursor(String name, int partition) {
        return new Cursor().topicName(name).partitionIndex(partition);
    }
}
