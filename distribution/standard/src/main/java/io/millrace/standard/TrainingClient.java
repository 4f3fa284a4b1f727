package io.millrace.standard;

import io.millrace.protocol.BufferRecords;
import io.millrace.protocol.StoredData;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.message.ApiVersionsRequest;
import io.millrace.protocol.message.ConsumerGroupHeartbeatRequest;
import io.millrace.protocol.message.ConsumerProtocolSubscription;
import io.millrace.protocol.message.FetchRequest;
import io.millrace.protocol.message.FetchRequest.FetchPartition;
import io.millrace.protocol.message.FetchRequest.FetchTopic;
import io.millrace.protocol.message.FindCoordinatorRequest;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.HeartbeatRequest;
import io.millrace.protocol.message.InitProducerIdRequest;
import io.millrace.protocol.message.JoinGroupRequest;
import io.millrace.protocol.message.JoinGroupRequest.JoinGroupRequestProtocol;
import io.millrace.protocol.message.JoinGroupResponse;
import io.millrace.protocol.message.LeaveGroupRequest;
import io.millrace.protocol.message.LeaveGroupRequest.MemberIdentity;
import io.millrace.protocol.message.ListOffsetsRequest;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsPartition;
import io.millrace.protocol.message.ListOffsetsRequest.ListOffsetsTopic;
import io.millrace.protocol.message.MetadataRequest;
import io.millrace.protocol.message.MetadataRequest.MetadataRequestTopic;
import io.millrace.protocol.message.OffsetCommitRequest;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestPartition;
import io.millrace.protocol.message.OffsetCommitRequest.OffsetCommitRequestTopic;
import io.millrace.protocol.message.OffsetFetchRequest;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestGroup;
import io.millrace.protocol.message.OffsetFetchRequest.OffsetFetchRequestTopics;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.message.ProduceRequest.PartitionProduceData;
import io.millrace.protocol.message.ProduceRequest.TopicProduceData;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.protocol.message.ResponseHeader;
import io.millrace.protocol.message.SyncGroupRequest;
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

/** Sends what a first producer and consumer would. The answers go unchecked: only the classes behind them matter. */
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
            client.useGroup();
        }
    }

    /** A classic member joins and commits, and then one on the consumer protocol joins it. */
    private void useGroup() throws IOException {
        call(6, new FindCoordinatorRequest().coordinatorKeys(List.of(TOPIC)));
        byte[] subscription = StoredData.encode(new ConsumerProtocolSubscription().topics(List.of(TOPIC)), (short) 0);
        var join = new JoinGroupRequest()
                .groupId(TOPIC)
                .sessionTimeoutMs(TIMEOUT_MILLIS)
                .protocolType("consumer")
                .protocols(List.of(new JoinGroupRequestProtocol().name("range").metadata(subscription)));
        String memberId = ((JoinGroupResponse) call(9, join)).memberId();
        call(9, join.memberId(memberId));
        call(5, new SyncGroupRequest().groupId(TOPIC).generationId(1).memberId(memberId));
        call(4, new HeartbeatRequest().groupId(TOPIC).generationId(1).memberId(memberId));
        var committed =
                new OffsetCommitRequestTopic().name(TOPIC).partitions(List.of(new OffsetCommitRequestPartition()));
        call(
                9,
                new OffsetCommitRequest()
                        .groupId(TOPIC)
                        .generationIdOrMemberEpoch(1)
                        .memberId(memberId)
                        .topics(List.of(committed)));
        var wanted = new OffsetFetchRequestTopics().name(TOPIC).partitionIndexes(List.of(0));
        call(
                9,
                new OffsetFetchRequest()
                        .groups(List.of(
                                new OffsetFetchRequestGroup().groupId(TOPIC).topics(List.of(wanted)))));
        call(
                1,
                new ConsumerGroupHeartbeatRequest()
                        .groupId(TOPIC)
                        .memberId(TOPIC)
                        .rebalanceTimeoutMs(TIMEOUT_MILLIS)
                        .subscribedTopicNames(List.of(TOPIC)));
        call(5, new LeaveGroupRequest().groupId(TOPIC).members(List.of(new MemberIdentity().memberId(memberId))));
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

    private Response call(int version, Request<?> request) throws IOException {
        ByteBuf frame = Unpooled.buffer();
        Frames.encodeRequest(UnpooledByteBufAllocator.DEFAULT, (short) version, 0, TOPIC, request, part -> {
            frame.writeBytes((ByteBuf) part);
            ((ByteBuf) part).release();
        });
        socket.getOutputStream().write(ByteBufUtil.getBytes(frame));
        DataInputStream answer = new DataInputStream(socket.getInputStream());
        var in = new WireReader(Unpooled.wrappedBuffer(answer.readNBytes(answer.readInt())));
        ResponseHeader.read(in, request.apiKey().responseHeaderVersion((short) version));
        return request.apiKey().readResponse(in, (short) version);
    }
}
