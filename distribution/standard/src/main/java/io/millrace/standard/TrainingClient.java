package io.millrace.standard;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.message.ApiVersionsRequest;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchRequest.FetchPartition;
import io.millrace.protocol.message.FetchRequest.FetchTopic;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.ListOffsetsRequest;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsPartition;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsTopic;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.message.ProduceRequest.PartitionProduceData;
import io.millrace.protocol.message.ProduceRequest.TopicProduceData;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.record.BatchBuilder;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/** Sends what a first producer and consumer would. The answers go unread: only the classes behind them matter. */
record TrainingClient(Socket socket) {
    private static final String TOPIC = "training";
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int FETCH_BYTES = 10_000;

    static void writeAndRead(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            TrainingClient client = new TrainingClient(socket);
            client.call(3, new ApiVersionsRequest().clientSoftwareName(TOPIC).clientSoftwareVersion("1"));
            client.call(12, new MetadataRequest().topics(List.of(new MetadataRequestTopic().name(TOPIC))));
            client.call(12, new MetadataRequest().topics(null));
            client.call(4, new InitProducerIdRequest().transactionalId(null));
            client.call(9, produce());
            client.call(7, listOffsets());
            client.call(12, fetch());
        }
    }

    private static ProduceRequest produce() {
        var batch = new BatchBuilder()
                .add(System.currentTimeMillis(), null, new byte[1])
                .build();
        var partition = new PartitionProduceData().records(new BufferRecords(Unpooled.wrappedBuffer(batch)));
        var topic = new TopicProduceData().name(TOPIC).partitionData(List.of(partition));
        return new ProduceRequest().acks((short) -1).timeoutMs(TIMEOUT_MILLIS).topicData(List.of(topic));
    }

    private static ListOffsetsRequest listOffsets() {
        var topic = new ListOffsetsTopic().name(TOPIC).partitions(List.of(new ListOffsetsPartition()));
        return new ListOffsetsRequest().replicaId(-1).topics(List.of(topic));
    }

    private static FetchRequest fetch() {
        var topic =
                new FetchTopic().topic(TOPIC).partitions(List.of(new FetchPartition().partitionMaxBytes(FETCH_BYTES)));
        // Asks for more than there is, so that the fetch waits.
        return new FetchRequest().minBytes(FETCH_BYTES).maxWaitMs(1).topics(List.of(topic));
    }

    private void call(int version, Request<?> request) throws IOException {
        ByteBuf frame = Unpooled.buffer();
        Frames.encodeRequest(UnpooledByteBufAllocator.DEFAULT, (short) version, 0, TOPIC, request, part -> {
            frame.writeBytes((ByteBuf) part);
            ((ByteBuf) part).release();
        });
        socket.getOutputStream().write(ByteBufUtil.getBytes(frame));
        DataInputStream answer = new DataInputStream(socket.getInputStream());
        answer.skipNBytes(answer.readInt());
    }
}
