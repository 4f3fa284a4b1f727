package io.millrace.acceptance.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.ResponseHeader;

/**
 * A raw connection to a broker on loopback, used by one thread. It checks of every response that it comes in request
 * order and that no byte is left over.
 */
public final class Connection implements AutoCloseable {
    /** A request that was framed and whose response is still to be read. */
    public record Request(ApiKeys api, short version, int correlationId, ByteBuffer frame) {
        public byte[] bytes() {
            return MessageUtil.byteBufferToArray(frame.duplicate());
        }
    }

    private final Socket socket;
    private final DataInputStream input;
    private final Map<ApiKeys, Short> newestVersions = new EnumMap<>(ApiKeys.class);
    private int lastCorrelationId;

    public Connection(String host, int port) throws IOException {
        socket = new Socket(host, port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) Server.PATIENCE.toMillis());
        input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        for (ApiVersion range : advertised()) {
            if (ApiKeys.hasId(range.apiKey())) {
                ApiKeys api = ApiKeys.forId(range.apiKey());
                newestVersions.put(api, (short) Math.min(range.maxVersion(), api.latestVersion(false)));
            }
        }
    }

    public List<ApiVersion> advertised() throws IOException {
        return List.copyOf(call(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                .apiKeys());
    }

    /** Calls in the newest version that both sides know. */
    public <R extends ApiMessage> R call(ApiMessage body, Class<R> responseType) throws IOException {
        return receive(send(body), responseType);
    }

    public <R extends ApiMessage> R call(ApiMessage body, int version, Class<R> responseType) throws IOException {
        return receive(send(frame(body, version)), responseType);
    }

    public Request send(ApiMessage body) throws IOException {
        return send(frame(body));
    }

    public Request send(Request request) throws IOException {
        write(request.bytes());
        return request;
    }

    public Request frame(ApiMessage body) {
        return frame(body, newestVersions.get(ApiKeys.forId(body.apiKey())));
    }

    public Request frame(ApiMessage body, int version) {
        return frame(ApiKeys.forId(body.apiKey()), version, encode(body, version));
    }

    /** Puts a size and a well-formed header before any bytes. */
    public Request frame(ApiKeys api, int version, byte[] body) {
        var header = new RequestHeader(api, (short) version, "acceptance", ++lastCorrelationId);
        byte[] headerBytes = encode(header.data(), header.headerVersion());
        int size = headerBytes.length + body.length;
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + size)
                .putInt(size)
                .put(headerBytes)
                .put(body);
        return new Request(api, (short) version, lastCorrelationId, frame.flip());
    }

    public static byte[] encode(ApiMessage message, int version) {
        return MessageUtil.byteBufferToArray(
                MessageUtil.toByteBufferAccessor(message, (short) version).buffer());
    }

    public void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    public <R extends ApiMessage> R receive(Request request, Class<R> responseType) throws IOException {
        return receive(request, request.version(), responseType);
    }

    public <R extends ApiMessage> R receive(Request request, int bodyVersion, Class<R> responseType)
            throws IOException {
        ByteBuffer body = receiveBody(request);
        ApiMessage response = request.api().messageType.newResponse();
        response.read(new ByteBufferAccessor(body), (short) bodyVersion);
        assertThat(body.remaining())
                .as("bytes after the last field of %s", response)
                .isZero();
        return responseType.cast(response);
    }

    /** The next response without its size and header. */
    public ByteBuffer receiveBody(Request request) throws IOException {
        var frame = new byte[input.readInt()];
        input.readFully(frame);
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        var header = ResponseHeader.parse(bytes, request.api().responseHeaderVersion(request.version()));
        assertThat(header.correlationId()).as("correlation id").isEqualTo(request.correlationId());
        return bytes;
    }

    /** Waits until the broker either closes the connection or starts a response, which stays unread. */
    public boolean isClosedByBroker() throws IOException {
        try {
            input.mark(1);
            boolean closed = input.read() < 0;
            input.reset();
            return closed;
        } catch (SocketException reset) {
            return true;
        }
    }

    public boolean hasUnreadResponse() throws IOException {
        return input.available() > 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
