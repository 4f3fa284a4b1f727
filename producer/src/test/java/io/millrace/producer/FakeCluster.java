package io.millrace.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ApiVersionsResponse;
import io.millrace.protocol.message.ApiVersionsResponse.ApiVersion;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.InitProducerIdResponse;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataResponse;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseBroker;
import io.millrace.protocol.message.MetadataResponse.MetadataResponsePartition;
import io.millrace.protocol.message.MetadataResponse.MetadataResponseTopic;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.message.ProduceRequest.PartitionProduceData;
import io.millrace.protocol.message.ProduceResponse;
import io.millrace.protocol.message.ProduceResponse.LeaderIdAndEpoch;
import io.millrace.protocol.message.ProduceResponse.NodeEndpoint;
import io.millrace.protocol.message.ProduceResponse.PartitionProduceResponse;
import io.millrace.protocol.message.ProduceResponse.TopicProduceResponse;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.RequestHeader;
import io.millrace.protocol.message.Response;
import io.millrace.protocol.record.BatchView;
import io.millrace.protocol.record.RecordCursor;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Two brokers on loopback with Kafka 2.1's versions unless told otherwise. Each topic but "missing" has two partitions. */
final class FakeCluster implements AutoCloseable {
    private final List<ServerSocket> listeners = new ArrayList<>();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final Map<String, PartitionModel> partitions = new HashMap<>();
    volatile boolean modern;
    volatile int leader;
    volatile int leaderInMetadata;
    volatile ErrorCode producerIdError = ErrorCode.NONE;

    /** A broker reads no more than the size of a large request while this is closed. */
    volatile CountDownLatch gate = new CountDownLatch(0);

    FakeCluster() throws IOException {
        for (int id = 0; id < 2; id++) {
            int node = id;
            var listener = new ServerSocket();
            listener.setReceiveBufferSize(4096);
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            listeners.add(listener);
            inBackground(() -> {
                while (true) {
                    Socket socket = listener.accept();
                    sockets.add(socket);
                    inBackground(() -> serve(node, socket));
                }
            });
        }
    }

    String address(int node) {
        return host() + ":" + listeners.get(node).getLocalPort();
    }

    synchronized List<String> log(String topic, int partition) {
        return List.copyOf(partition(topic, partition).log);
    }

    @Override
    public void close() throws IOException {
        gate.countDown();
        for (ServerSocket listener : listeners) {
            listener.close();
        }
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private Void serve(int node, Socket socket) throws IOException, InterruptedException {
        socket.setTcpNoDelay(true);
        var in = new DataInputStream(socket.getInputStream());
        while (true) {
            int size = in.readInt();
            if (size > 1000) {
                gate.await();
            }
            ByteBuf frame = Unpooled.wrappedBuffer(in.readNBytes(size));
            ApiKey api = ApiKey.byId(frame.getShort(0));
            short version = frame.getShort(2);
            var reader = new WireReader(frame);
            int correlationId = RequestHeader.read(reader, api.requestHeaderVersion(version))
                    .correlationId();
            Response response = answer(node, api.readRequest(reader, version));
            List<Object> parts = new ArrayList<>();
            Frames.encodeResponse(ByteBufAllocator.DEFAULT, api, version, correlationId, response, parts::add);
            socket.getOutputStream().write(ByteBufUtil.getBytes((ByteBuf) parts.get(0)));
            ((ByteBuf) parts.get(0)).release();
        }
    }

    private synchronized Response answer(int node, Request<?> request) {
        if (request instanceof ProduceRequest produce) {
            return new ProduceResponse()
                    .nodeEndpoints(List.of(new NodeEndpoint()
                            .nodeId(leader)
                            .host(host())
                            .port(listeners.get(leader).getLocalPort())))
                    .responses(produce.topicData().stream()
                            .map(topic -> new TopicProduceResponse()
                                    .name(topic.name())
                                    .partitionResponses(topic.partitionData().stream()
                                            .map(data -> append(node, topic.name(), data))
                                            .toList()))
                            .toList());
        } else if (request instanceof MetadataRequest metadata) {
            return new MetadataResponse()
                    .brokers(Stream.of(0, 1)
                            .map(id -> new MetadataResponseBroker()
                                    .nodeId(id)
                                    .host(host())
                                    .port(listeners.get(id).getLocalPort()))
                            .toList())
                    .topics(metadata.topics().stream()
                            .map(topic -> describe(topic.name()))
                            .toList());
        } else if (request instanceof InitProducerIdRequest) {
            return new InitProducerIdResponse()
                    .errorCode(producerIdError.code())
                    .producerId(42)
                    .producerEpoch((short) 0);
        }
        return new ApiVersionsResponse()
                .apiKeys(List.of(
                        served(ApiKey.PRODUCE, 7), served(ApiKey.METADATA, 7), served(ApiKey.INIT_PRODUCER_ID, 1)));
    }

    private ApiVersion served(ApiKey api, int inOldKafka) {
        return new ApiVersion().apiKey(api.id()).maxVersion(modern ? api.highestVersion() : (short) inOldKafka);
    }

    /** The epoch is the leader's id, since leadership only ever moves from 0 to 1. */
    private MetadataResponseTopic describe(String name) {
        var topic = new MetadataResponseTopic().name(name).topicId(new UUID(1, name.hashCode()));
        return name.equals("missing")
                ? topic.errorCode(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION.code())
                : topic.partitions(Stream.of(0, 1)
                        .map(index -> new MetadataResponsePartition()
                                .partitionIndex(index)
                                .leaderId(leaderInMetadata)
                                .leaderEpoch(leaderInMetadata))
                        .toList());
    }

    private PartitionProduceResponse append(int node, String topic, PartitionProduceData data) {
        var response = new PartitionProduceResponse().index(data.index());
        BatchView batch = new BatchView()
                .wrap(ByteBuffer.wrap(ByteBufUtil.getBytes(((BufferRecords) data.records()).bytes())), 0);
        if (node != leader) {
            return response.errorCode(ErrorCode.NOT_LEADER_OR_FOLLOWER.code())
                    .currentLeader(new LeaderIdAndEpoch().leaderId(leader).leaderEpoch(leader));
        }
        List<String> values = new ArrayList<>();
        if (!batch.hasValidChecksum()) {
            partition(topic, data.index()).log.add("damaged");
            return response.errorCode(ErrorCode.CORRUPT_MESSAGE.code());
        }
        for (RecordCursor cursor = new RecordCursor(1 << 24).wrap(batch); cursor.next(); ) {
            values.add(UTF_8.decode(cursor.value()).toString());
        }
        var answer = partition(topic, data.index())
                .append(new Stamp(batch.producerId(), batch.producerEpoch(), batch.baseSequence()), values);
        return response.errorCode(answer.error().code()).baseOffset(answer.baseOffset());
    }

    private PartitionModel partition(String topic, int partition) {
        return partitions.computeIfAbsent(topic + "-" + partition, absent -> new PartitionModel());
    }

    static String host() {
        return InetAddress.getLoopbackAddress().getHostAddress();
    }

    private static void inBackground(Callable<Void> work) {
        Thread thread = new Thread(new FutureTask<>(work)); // It ends with a closed socket.
        thread.setDaemon(true);
        thread.start();
    }
}
