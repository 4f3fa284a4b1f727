package io.millrace.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
    @Test
    void hasExactlyKafkasCodes() {
        assertThat(ErrorCode.values()).hasSameSizeAs(Errors.values());
        for (Errors kafka : Errors.values()) {
            ErrorCode ours = ErrorCode.byCode(kafka.code());

            assertThat(ours.name()).isEqualTo(kafka.name());
            assertThat(ours.code()).isEqualTo(kafka.code());
            assertThat(ours.isRetriable()).as(kafka.name()).isEqualTo(kafka.exception() instanceof RetriableException);
        }
    }

    @Test
    void anUnknownCodeIsAnUnknownError() {
        for (int code : new int[] {-2, ErrorCode.values().length - 1, Integer.MAX_VALUE}) {
            assertThat(ErrorCode.byCode(code)).isEqualTo(ErrorCode.UNKNOWN_SERVER_ERROR);
        }
    }

    @Test
    void anApiExceptionCostsNoStackTrace() {
        assertThat(new ApiException(ErrorCode.INVALID_RECORD, "Why").getStackTrace())
                .isEmpty();
    }
}
