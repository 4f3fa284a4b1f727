package io.millrace.protocol.message;

import io.millrace.protocol.Message;
import io.millrace.protocol.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes whole frames: size, header and body. The consumer is given the parts to send, in order, and owns them. That
 * is one {@code ByteBuf} unless records were spliced. If encoding throws, it is given nothing and nothing leaks.
 */
public final class Frames {
    private Frames() {}

    public static void encodeResponse(
            ByteBufAllocator allocator,
            ApiKey api,
            short version,
            int correlationId,
            Response response,
            Consumer<Object> parts) {
        ResponseHeader header = new ResponseHeader().correlationId(correlationId);
        encode(allocator, header, api.responseHeaderVersion(version), response, version, parts);
    }

    public static void encodeRequest(
            ByteBufAllocator allocator,
            short version,
            int correlationId,
            @Nullable String clientId,
            Request<?> request,
            Consumer<Object> parts) {
        ApiKey api = request.apiKey();
        RequestHeader header = new RequestHeader()
                .requestApiKey(api.id())
                .requestApiVersion(version)
                .correlationId(correlationId)
                .clientId(clientId);
        encode(allocator, header, api.requestHeaderVersion(version), request, version, parts);
    }

    private static void encode(
            ByteBufAllocator allocator,
            Message header,
            short headerVersion,
            Message body,
            short version,
            Consumer<Object> parts) {
        ByteBuf buffer = allocator.ioBuffer();
        WireWriter out = new WireWriter(buffer);
        try {
            out.writeInt32(0);
            header.write(out, headerVersion);
            body.write(out, version);
            buffer.setInt(0, out.sizeInBytes() - Integer.BYTES);
        } catch (RuntimeException | Error e) {
            out.release();
            throw e;
        }
        out.drainTo(parts);
    }
}
