package io.millrace.broker.api.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.FindCoordinatorResponse;
import io.millrace.protocol.message.FindCoordinatorResponse.Coordinator;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindCoordinatorTest {
    private final AdminApis apis = new AdminApis();

    @Test
    void w2EveryVersionFromZeroSaysThatThereIsNoCoordinator() {
        short unavailable = ErrorCode.COORDINATOR_NOT_AVAILABLE.code();
        var request = new FindCoordinatorRequest().key("a").coordinatorKeys(List.of("a", "b"));

        assertThat(apis.versionsOf(ApiKey.FIND_COORDINATOR)).contains(0).allSatisfy(version -> {
            FindCoordinatorResponse response = apis.call(request, version);
            if (version < 4) {
                assertThat(response.errorCode()).isEqualTo(unavailable);
                assertThat(response.nodeId()).isEqualTo(-1);
            } else {
                assertThat(response.coordinators())
                        .extracting(Coordinator::key, Coordinator::errorCode, Coordinator::nodeId)
                        .containsExactly(tuple("a", unavailable, -1), tuple("b", unavailable, -1));
            }
        });
    }
}
