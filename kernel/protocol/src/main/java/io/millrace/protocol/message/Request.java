package io.millrace.protocol.message;

import io.millrace.protocol.Message;

/** The body of a request that is answered with an {@code R}. */
public interface Request<R extends Response> extends Message {
    ApiKey apiKey();
}
