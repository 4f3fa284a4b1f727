package io.millrace.client.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.client.config.Address;
import io.millrace.client.config.ClientSettings;
import io.millrace.client.config.NetworkSettings;
import io.millrace.client.error.MillraceException;
import io.millrace.client.error.NetworkException;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ApiVersionsResponse;
import io.millrace.protocol.message.ApiVersionsResponse.ApiVersion;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.MetadataRequest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class BrokerLinkTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final IoThread io = new IoThread("test");
    private final CompletableFuture<MillraceException> failure = new CompletableFuture<>();
    private ServerSocket listener;

    @BeforeEach
    void listen() throws IOException {
        listener = new ServerSocket(0, 0, LOOPBACK);
    }

    @AfterEach
    void stop() throws IOException {
        io.stop(new MillraceException("closed"));
        io.awaitEnd();
        listener.close();
    }

    @Test
    void theNextAddressOfAHostIsTriedWithoutBackingOff() throws Exception {
        connect(host -> new InetAddress[] {LOOPBACK, LOOPBACK}, Map.of("reconnect.backoff.ms", "1 hour"));

        listener.accept().close();
        try (Socket second = listener.accept()) {
            negotiate(second);

            assertThat(readRequest(second).getShort(2))
                    .as("the highest common version")
                    .isEqualTo((short) 6);
        }
        assertThat(failure.get()).hasMessageContaining("Lost the connection to broker:" + listener.getLocalPort());
    }

    @Test
    void anUnknownHostIsNamed() throws Exception {
        connect(
                host -> {
                    throw new UnknownHostException(host);
                },
                Map.of());

        assertThat(failure.get()).hasMessageContainingAll("Cannot connect to broker:", "host name is unknown");
    }

    @Test
    void aPeerThatNeverSpeaksTimesOut() throws Exception {
        connect(host -> new InetAddress[] {LOOPBACK}, Map.of("socket.connection.setup.timeout.ms", 50));

        assertThat(failure.get()).hasMessageContaining("socket.connection.setup.timeout.ms");
    }

    @ParameterizedTest
    @CsvSource({
        "'',request.timeout.ms",
        "0000000400000063,matches no request",
        "000000050000000100,Malformed",
        "48545450,plain-text port"
    })
    void aMissingOrBadResponseFailsTheRequestWithTheCause(String hex, String cause) throws Exception {
        connect(host -> new InetAddress[] {LOOPBACK}, Map.of("request.timeout.ms", hex.isEmpty() ? 50 : 60_000));
        try (Socket peer = listener.accept()) {
            negotiate(peer);
            readRequest(peer);
            peer.getOutputStream().write(ByteBufUtil.decodeHexDump(hex));

            assertThat(failure.get()).isInstanceOf(NetworkException.class).hasMessageContaining(cause);
        }
    }

    /** Sends one Metadata request as soon as it can. */
    private void connect(BrokerLink.Resolver resolver, Map<String, ?> given) {
        var link = new BrokerLink(
                io,
                NetworkSettings.read(ClientSettings.of(given), "test"),
                resolver,
                new Address("broker", listener.getLocalPort()));
        io.add(new Agent() {
            private boolean sent;

            @Override
            public void poll(long nowNanos) {
                link.checkTime(nowNanos);
                if (!sent && link.ready(nowNanos)) {
                    sent = true;
                    link.send(
                            new MetadataRequest(),
                            link.version(ApiKey.METADATA, 4, 13),
                            ResponseHandler.of(response -> {}, failure::complete));
                } else if (link.lastFailure() != null) {
                    failure.complete(link.lastFailure());
                }
            }

            @Override
            public void stop(MillraceException cause) {
                link.stop(cause);
            }
        });
    }

    private static void negotiate(Socket peer) throws IOException {
        ByteBuffer request = readRequest(peer);
        var response = new ApiVersionsResponse()
                .apiKeys(List.of(new ApiVersion().apiKey(ApiKey.METADATA.id()).maxVersion((short) 6)));
        List<Object> parts = new ArrayList<>();
        Frames.encodeResponse(
                ByteBufAllocator.DEFAULT,
                ApiKey.API_VERSIONS,
                request.getShort(2),
                request.getInt(4),
                response,
                parts::add);
        ByteBuf frame = (ByteBuf) parts.get(0);
        frame.readBytes(peer.getOutputStream(), frame.readableBytes()).release();
    }

    private static ByteBuffer readRequest(Socket peer) throws IOException {
        var in = new DataInputStream(peer.getInputStream());
        return ByteBuffer.wrap(in.readNBytes(in.readInt()));
    }
}
