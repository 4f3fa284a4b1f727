package io.millrace.acceptance.operations;

import static io.millrace.acceptance.support.Responses.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Connection;
import io.millrace.acceptance.support.MillraceOnly;
import io.millrace.acceptance.support.Requests;
import io.millrace.acceptance.support.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MillraceOnly("runs bin/millrace")
class ListenerIT {
    /** Linux gives all of 127.0.0.0/8 to the loopback interface. */
    private static final String OTHER_LOOPBACK = "127.0.0.2";

    @TempDir
    private Path folder;

    @Test
    void refusesAPortInUse() throws Exception {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();

            Refusal.assertOneLine(Server.spec(folder).withPort(port), String.valueOf(port), "in use");
        }
    }

    @Test
    void leavesItsPortFreeOnOtherAddressesByDefault() throws Exception {
        try (Server server = Server.start(folder);
                var beside = new ServerSocket(server.process().port(), 1, InetAddress.getByName(OTHER_LOOPBACK))) {
            assertThat(advertisedTo(Server.HOST, server)).containsOnly(Server.HOST + ":" + beside.getLocalPort());
        }
    }

    @Test
    void refusesToListenBeyondLoopbackWithoutAuthentication() {
        Refusal.assertOneLine(
                Server.spec(folder).withSetting("listen.host", "0.0.0.0"), "listen.host", "security.allow-anonymous");
    }

    @Test
    void advertisesTheAddressThatEachClientConnectedToWhenListeningOnAll() throws Exception {
        var open = Map.of("listen.host", "0.0.0.0", "security.allow-anonymous", "true");
        try (Server server = Server.start(Server.spec(folder).withSettings(open))) {
            for (String host : List.of(Server.HOST, OTHER_LOOPBACK)) {
                assertThat(advertisedTo(host, server))
                        .containsOnly(host + ":" + server.process().port());
            }
        }
    }

    @Test
    void advertisesTheHostAndPortThatAreSet() throws Exception {
        var advertised = Map.of("advertised.host", "localhost", "advertised.port", "19092");
        try (Server server = Server.start(Server.spec(folder).withSettings(advertised))) {
            assertThat(advertisedTo(Server.HOST, server)).containsOnly("localhost:19092");
        }
    }

    /** By Metadata and by DescribeCluster. Nothing connects to what they say. */
    private static List<String> advertisedTo(String host, Server server) throws IOException {
        try (var connection = new Connection(host, server.process().port())) {
            var listed = only(connection
                    .call(Requests.metadata(), MetadataResponseData.class)
                    .brokers());
            var described = only(connection
                    .call(new DescribeClusterRequestData(), DescribeClusterResponseData.class)
                    .brokers());
            return List.of(listed.host() + ":" + listed.port(), described.host() + ":" + described.port());
        }
    }
}
