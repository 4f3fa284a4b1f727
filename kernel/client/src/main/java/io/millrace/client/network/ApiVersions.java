package io.millrace.client.network;

import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ApiVersionsRequest;
import io.millrace.protocol.message.ApiVersionsResponse;
import io.millrace.protocol.message.ApiVersionsResponse.ApiVersion;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The versions of each API that one broker serves. Immutable. */
final class ApiVersions {
    static final ApiVersions UNKNOWN = new ApiVersions(new ApiVersionsResponse());

    /** Every broker since Kafka 2.0 serves it, so the first question never has to be asked twice. */
    private static final short SAFE_VERSION = 2;

    private final Map<Short, ApiVersion> byKey = new HashMap<>();

    private ApiVersions(ApiVersionsResponse response) {
        response.apiKeys().forEach(api -> byKey.put(api.apiKey(), api));
    }

    /** Asks a broker that has just been connected. If that fails, so does the connection. */
    static void negotiate(Connection connection, long timeoutNanos, Consumer<ApiVersions> onKnown) {
        connection.send(
                new ApiVersionsRequest(),
                SAFE_VERSION,
                timeoutNanos,
                in -> ApiVersionsResponse.read(in, SAFE_VERSION),
                ResponseHandler.of(
                        response -> {
                            ErrorCode error = ErrorCode.byCode(response.errorCode());
                            if (error == ErrorCode.NONE) {
                                onKnown.accept(new ApiVersions(response));
                            } else {
                                connection.fail(new IOException("it answered ApiVersions with " + error));
                            }
                        },
                        failure -> {}));
    }

    short highest(ApiKey api, int lowest, int highest) {
        ApiVersion served = byKey.get(api.id());
        if (served == null) {
            return BrokerLink.UNSUPPORTED;
        }
        int version = Math.min(Math.min(highest, api.highestVersion()), served.maxVersion());
        return version >= Math.max(Math.max(lowest, api.lowestVersion()), served.minVersion())
                ? (short) version
                : BrokerLink.UNSUPPORTED;
    }
}
