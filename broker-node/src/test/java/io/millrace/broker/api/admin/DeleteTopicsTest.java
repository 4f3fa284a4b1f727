package io.millrace.broker.api.admin;

import static io.millrace.broker.api.admin.AdminApis.errors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest.DeleteTopicState;
import io.millrace.protocol.message.DeleteTopicsResponse.DeletableTopicResult;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DeleteTopicsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    @Test
    void w7DeletesByNameInEveryVersionAndFreesTheNameAtOnce() {
        apis.versionsOf(ApiKey.DELETE_TOPICS).forEach(version -> {
            node.create("t", 1);
            var request = new DeleteTopicsRequest().topicNames(List.of("t")).topics(List.of(byName("t")));

            assertThat(apis.call(request, version).responses())
                    .extracting(
                            DeletableTopicResult::name,
                            DeletableTopicResult::errorCode,
                            DeletableTopicResult::errorMessage)
                    .containsExactly(tuple("t", (short) 0, null));
            assertThat(node.view().topics()).isEmpty();
        });
    }

    @Test
    void deletesByIdAndGivesThePartitionsBackToTheLimit() {
        UUID id = node.create("t", TestControlPlane.MAX_PARTITIONS).id();

        assertThat(delete(byId(id)))
                .containsExactly(new DeletableTopicResult().name("t").topicId(id));
        assertThat(node.create("t", 1).id()).isNotEqualTo(id);
    }

    @Test
    void saysWhetherTheNameOrTheIdIsUnknown() {
        assertThat(errors(delete(byName("none"), byId(new UUID(1, 2))), DeletableTopicResult::errorCode))
                .containsExactly(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, ErrorCode.UNKNOWN_TOPIC_ID);
    }

    @Test
    void deletesNothingThatIsNamedTwiceOrUnclearly() {
        UUID a = node.create("a", 1).id();
        UUID b = node.create("b", 1).id();
        node.create("c", 1);

        List<DeletableTopicResult> results =
                delete(byName("a"), byId(a), byName("b").topicId(b), byName("c"), byName("c"), new DeleteTopicState());

        assertThat(errors(results, DeletableTopicResult::errorCode)).hasSize(6).containsOnly(ErrorCode.INVALID_REQUEST);
        assertThat(node.view().topics()).hasSize(3);
    }

    private List<DeletableTopicResult> delete(DeleteTopicState... topics) {
        return apis.call(new DeleteTopicsRequest().topics(List.of(topics))).responses();
    }

    private static DeleteTopicState byName(String name) {
        return new DeleteTopicState().name(name);
    }

    private static DeleteTopicState byId(UUID id) {
        return new DeleteTopicState().topicId(id);
    }
}
