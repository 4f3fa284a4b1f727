package io.millrace.acceptance.consumer;

import io.millrace.acceptance.support.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Relays connections to a broker on loopback. When told to, it ends some of them in the middle of a message. */
final class CuttingProxy implements AutoCloseable {
    private static final int MESSAGES_PER_CUT = 15;

    private final InetAddress loopback = InetAddress.getAllByName(Server.HOST)[0];
    private final ServerSocket listener = new ServerSocket(0, 0, loopback);
    private final Random random = new Random(1);
    private final AtomicInteger cuts = new AtomicInteger();
    private volatile boolean isCutting;

    CuttingProxy() throws IOException {}

    int port() {
        return listener.getLocalPort();
    }

    int cuts() {
        return cuts.get();
    }

    void setCutting(boolean cutting) {
        isCutting = cutting;
    }

    void relayTo(int brokerPort) {
        inBackground(listener, () -> {
            while (true) {
                Socket client = listener.accept();
                Socket broker = new Socket(loopback, brokerPort);
                inBackground(client, () -> copy(broker, client));
                inBackground(broker, () -> copy(client, broker));
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void copy(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        byte[] bytes = new byte[64 << 10];
        for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
            if (isCutting && random.nextInt(MESSAGES_PER_CUT) == 0) {
                cuts.incrementAndGet();
                to.getOutputStream().write(bytes, 0, random.nextInt(count + 1));
                return;
            }
            to.getOutputStream().write(bytes, 0, count);
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(AutoCloseable closedAfterwards, Work work) {
        Thread thread = new Thread(() -> {
            try (closedAfterwards) {
                work.run();
            } catch (Exception closed) {
                // Every relay ends with a closed socket.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
