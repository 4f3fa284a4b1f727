package io.millrace.broker.api.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.InitProducerIdResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProducerIdsTest {
    private final AdminApis apis = new AdminApis();
    private final TestControlPlane node = apis.node;

    private final InitProducerIdRequest idempotent = new InitProducerIdRequest().transactionalId(null);

    @Test
    void idsAreNeverReusedAcrossBlocksOrPowerCuts() {
        List<CompletableFuture<InitProducerIdResponse>> together = IntStream.range(0, 2500)
                .mapToObj(i -> apis.begin(idempotent, (short) (i % 6)))
                .toList();
        List<InitProducerIdResponse> responses = new ArrayList<>();
        together.forEach(call -> responses.add(node.await(call)));
        responses.add(new AdminApis(node.afterPowerCut(), true).call(idempotent));

        assertThat(responses)
                .allMatch(response -> response.errorCode() == 0 && response.producerEpoch() == 0)
                .extracting(InitProducerIdResponse::producerId)
                .doesNotHaveDuplicates()
                .allMatch(id -> id >= 0);
    }

    @Test
    void aProducerThatNamesItsOldIdGetsAFreshOne() {
        long old = apis.call(idempotent).producerId();

        assertThat(apis.call(idempotent.producerId(old)).errorCode()).isEqualTo(ErrorCode.INVALID_REQUEST.code());
        assertThat(apis.call(idempotent.producerEpoch((short) 3)))
                .isEqualTo(new InitProducerIdResponse().producerId(old + 1));
    }

    @Test
    void s5WithoutABlockTheErrorIsRetriableAndARetryWorks() {
        node.fillDisk();
        InitProducerIdResponse refused = apis.call(idempotent);
        node.freeDisk();

        assertThat(refused.errorCode()).isEqualTo(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS.code());
        assertThat(refused.producerId()).isEqualTo(-1);
        assertThat(apis.call(idempotent).errorCode()).isZero();
    }

    @Test
    void aTransactionalIdIsRefusedForGood() {
        assertThat(apis.call(new InitProducerIdRequest().transactionalId("tx")).errorCode())
                .isEqualTo(ErrorCode.UNSUPPORTED_VERSION.code());
    }
}
