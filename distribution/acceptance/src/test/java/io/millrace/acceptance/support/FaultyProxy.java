package io.millrace.acceptance.support;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Stands between clients and a broker on loopback, and does to each frame what a script says. Give the broker the
 * settings from {@link #advertisement}, so that clients keep coming here. Thread-safe.
 */
public final class FaultyProxy implements AutoCloseable {
    /** What happens to a frame. */
    public enum Fault {
        NONE,
        /** It arrives in two pieces, each a few milliseconds late. */
        DELAY,
        /** It is lost, and the connection closed. */
        DROP,
        /** Half of it arrives, and the connection is closed. */
        CUT,
        /** It and all later ones in its direction are lost, but the connection stays open. */
        SILENCE
    }

    /** @param request without its size; for a response, the request that it answers */
    public record Frame(boolean isResponse, ByteBuffer request) {
        public short apiKey() {
            return request.getShort(0);
        }

        int correlationId() {
            return request.getInt(4);
        }
    }

    private static final long DELAY_NANOS = 2_000_000;

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getAllByName(Server.HOST)[0]);
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger faults = new AtomicInteger();
    private volatile Function<Frame, Fault> script = frame -> Fault.NONE;

    public FaultyProxy() throws IOException {}

    public String address() {
        return Server.HOST + ":" + listener.getLocalPort();
    }

    public Map<String, String> advertisement() {
        return Server.IS_KAFKA
                ? Map.of("advertised.listeners", "PLAINTEXT://" + address())
                : Map.of("advertised.port", Integer.toString(listener.getLocalPort()));
    }

    /** The script is called from many threads. */
    public void follow(Function<Frame, Fault> newScript) {
        script = newScript;
    }

    public void behave() {
        follow(frame -> Fault.NONE);
    }

    public int faults() {
        return faults.get();
    }

    public void relayTo(int brokerPort) {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> relay(client, brokerPort));
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void relay(Socket client, int brokerPort) throws IOException {
        sockets.add(client);
        Map<Integer, ByteBuffer> requests = new ConcurrentHashMap<>();
        try (client;
                Socket broker = new Socket(listener.getInetAddress(), brokerPort)) {
            inBackground(() -> {
                try (client) {
                    copy(broker, client, response -> new Frame(true, requests.remove(response.getInt(0))));
                }
            });
            copy(client, broker, request -> {
                Frame frame = new Frame(false, request);
                requests.put(frame.correlationId(), request);
                return frame;
            });
        } finally {
            sockets.remove(client);
        }
    }

    private void copy(Socket from, Socket to, Function<ByteBuffer, Frame> identify) throws IOException {
        to.setTcpNoDelay(true);
        var in = new DataInputStream(from.getInputStream());
        OutputStream out = to.getOutputStream();
        while (true) {
            int size = in.readInt();
            byte[] bytes =
                    ByteBuffer.allocate(Integer.BYTES + size).putInt(size).array();
            in.readFully(bytes, Integer.BYTES, size);
            Fault fault = script.apply(identify.apply(ByteBuffer.wrap(bytes).slice(Integer.BYTES, size)));
            faults.addAndGet(fault == Fault.NONE ? 0 : 1);
            int half = bytes.length / 2;
            switch (fault) {
                case NONE -> out.write(bytes);
                case DELAY -> {
                    LockSupport.parkNanos(DELAY_NANOS);
                    out.write(bytes, 0, half);
                    LockSupport.parkNanos(DELAY_NANOS);
                    out.write(bytes, half, bytes.length - half);
                }
                case SILENCE -> in.transferTo(OutputStream.nullOutputStream());
                case DROP, CUT -> {
                    out.write(bytes, 0, fault == Fault.CUT ? half : 0);
                    return;
                }
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(
                () -> {
                    try {
                        work.run();
                    } catch (IOException closed) {
                        // Every relay ends with a closed socket.
                    }
                },
                "faulty-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
