package io.millrace.broker.cluster;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;

/** The protocol's numbers for the kinds of things that have settings. */
public final class ResourceTypes {
    public static final byte TOPIC = 2;
    public static final byte BROKER = 4;
    public static final byte BROKER_LOGGER = 8;
    public static final byte CLIENT_METRICS = 16;
    public static final byte GROUP = 32;

    private ResourceTypes() {}

    public static ApiException unsupported(byte type) {
        return refusal(
                ErrorCode.INVALID_REQUEST, "Resources of type %d have no settings in Millrace. Name a topic.", type);
    }
}
