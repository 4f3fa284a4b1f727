package io.millrace.harness;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Stands in for a distribution, which is built after this module. Its first answers list no broker. */
final class ScriptedBroker {
    static final int EMPTY_ANSWERS = 3;

    private ScriptedBroker() {}

    static Product installIn(Path home) throws IOException {
        Path launcher = Files.createDirectories(home.resolve("bin")).resolve("millrace");
        Files.writeString(
                launcher,
                "#!/bin/sh\nexec \"$JAVA_HOME/bin/java\" $MILLRACE_OPTS -cp '%s' %s \"$@\"\n"
                        .formatted(System.getProperty("java.class.path"), ScriptedBroker.class.getName()));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        return Product.millrace(home);
    }

    public static void main(String[] args) throws IOException {
        List<String> arguments = List.of(args);
        if (arguments.contains("broken=true")) {
            System.err.println("nothing reads 'broken'");
            System.exit(2);
        }
        System.out.println(arguments + " " + System.getProperty("colour"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("stopped cleanly")));

        int port = Integer.parseInt(arguments.get(arguments.indexOf("--port") + 1));
        try (ServerSocket server = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
            for (int answer = 1; ; answer++) {
                try (Socket socket = server.accept()) {
                    System.out.println("answer " + answer);
                    answer(socket, answer > EMPTY_ANSWERS ? 1 : 0);
                }
            }
        }
    }

    private static void answer(Socket socket, int brokerCount) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        int correlationId = ByteBuffer.wrap(in.readNBytes(in.readInt())).getInt(4);
        ByteBuffer response = ByteBuffer.allocate(16);
        response.putInt(12).putInt(correlationId).putInt(0).putInt(brokerCount);
        socket.getOutputStream().write(response.array());
    }
}
