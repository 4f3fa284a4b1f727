package io.millrace.harness;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** One Metadata request over a bare socket. A client library would add its own back-off to every start-up time. */
final class MetadataProbe {
    private static final short METADATA_KEY = 3;
    private static final short VERSION = 4;
    private static final int CORRELATION_ID = 1;
    private static final int REQUEST_BYTES = 15;
    private static final int TIMEOUT_MILLIS = 1000;

    private MetadataProbe() {}

    static boolean listsABroker(int port) {
        try (Socket socket = new Socket()) {
            socket.connect(Loopback.socketAddress(port), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(request());

            DataInputStream in = new DataInputStream(socket.getInputStream());
            int responseBytes = in.readInt();
            int correlationId = in.readInt();
            in.skipNBytes(Integer.BYTES); // Throttle time.
            int brokerCount = in.readInt();
            // Read to the end, or closing would reset the connection.
            in.skipNBytes(responseBytes - 3L * Integer.BYTES);
            return correlationId == CORRELATION_ID && brokerCount > 0;
        } catch (IOException notServingYet) {
            return false;
        }
    }

    private static byte[] request() {
        return ByteBuffer.allocate(Integer.BYTES + REQUEST_BYTES)
                .putInt(REQUEST_BYTES)
                .putShort(METADATA_KEY)
                .putShort(VERSION)
                .putInt(CORRELATION_ID)
                .putShort((short) 0) // An empty client id,
                .putInt(0) // no topics,
                .put((byte) 0) // and no auto-creation.
                .array();
    }
}
