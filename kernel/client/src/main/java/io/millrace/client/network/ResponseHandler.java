package io.millrace.client.network;

import io.millrace.client.error.MillraceException;
import java.util.function.Consumer;

/** Gets exactly one call for a request: on the I/O thread, in the order of sending, and never from within the send. */
public interface ResponseHandler<R> {
    /** Records in the response are views of its frame. To use them after this call, retain their buffer. */
    void onResponse(R response);

    /** The connection broke or timed out, or the client stops. The request may still have taken effect. */
    void onFailure(MillraceException failure);

    static <R> ResponseHandler<R> of(Consumer<R> onResponse, Consumer<MillraceException> onFailure) {
        return new ResponseHandler<>() {
            @Override
            public void onResponse(R response) {
                onResponse.accept(response);
            }

            @Override
            public void onFailure(MillraceException failure) {
                onFailure.accept(failure);
            }
        };
    }
}
