package io.millrace.producer;

import io.millrace.client.cluster.ClusterTracker;
import io.millrace.client.cluster.Node;
import io.millrace.client.config.Address;
import io.millrace.client.error.BrokerException;
import io.millrace.client.error.MillraceException;
import io.millrace.client.error.NetworkException;
import io.millrace.client.network.BrokerLink;
import io.millrace.client.network.ResponseHandler;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.ProduceRequest;
import io.millrace.protocol.message.ProduceRequest.PartitionProduceData;
import io.millrace.protocol.message.ProduceRequest.TopicProduceData;
import io.millrace.protocol.message.ProduceResponse;
import io.millrace.protocol.message.ProduceResponse.LeaderIdAndEpoch;
import io.millrace.protocol.message.ProduceResponse.NodeEndpoint;
import io.millrace.protocol.message.ProduceResponse.PartitionProduceResponse;
import io.millrace.protocol.message.ProduceResponse.TopicProduceResponse;
import io.millrace.spi.record.RecordMetadata;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One Produce request: a batch from each of some partitions, and what their broker says of them. Owned by the I/O thread. */
final class Shipment implements ResponseHandler<ProduceResponse> {
    private record Parcel(PartitionSender sender, Outbox.Entry<Batch> entry) {}

    private final Shared shared;
    private final Address broker;
    private final Consumer<PartitionSender> review;
    private final Map<TopicPartition, Parcel> parcels = new LinkedHashMap<>();
    private int sizeInBytes;

    /** @param review is given each partition whose batch has left or come back */
    Shipment(Shared shared, Address broker, Consumer<PartitionSender> review) {
        this.shared = shared;
        this.broker = broker;
        this.review = review;
    }

    int sizeInBytes() {
        return sizeInBytes;
    }

    void add(PartitionSender sender, Outbox.Entry<Batch> entry) {
        parcels.put(sender.partition(), new Parcel(sender, entry));
        sizeInBytes += entry.batch().bytes().sizeInBytes();
    }

    void send(BrokerLink link, short version) {
        Map<String, List<PartitionProduceData>> byTopic = new LinkedHashMap<>();
        parcels.forEach((partition, parcel) -> byTopic.computeIfAbsent(partition.topic(), topic -> new ArrayList<>())
                .add(new PartitionProduceData()
                        .index(partition.partition())
                        .records(parcel.entry().batch().bytes())));
        List<TopicProduceData> topics = new ArrayList<>();
        byTopic.forEach(
                (name, batches) -> topics.add(new TopicProduceData().name(name).partitionData(batches)));
        ProduceRequest request = new ProduceRequest()
                .acks(shared.settings.acks())
                .timeoutMs(shared.settings.network().requestTimeoutMillis())
                .topicData(topics);
        if (request.acks() == 0) {
            link.sendOneWay(request, version, ResponseHandler.of(written -> onWrittenToSocket(), this::onFailure));
        } else {
            link.send(request, version, this);
        }
        parcels.values().forEach(parcel -> review.accept(parcel.sender()));
    }

    @Override
    public void onResponse(ProduceResponse response) {
        long nowNanos = System.nanoTime();
        for (TopicProduceResponse topic : response.responses()) {
            for (PartitionProduceResponse answer : topic.partitionResponses()) {
                Parcel parcel = parcels.remove(new TopicPartition(topic.name(), answer.index()));
                if (parcel != null) {
                    onAnswer(parcel, answer, response, nowNanos);
                    review.accept(parcel.sender());
                }
            }
        }
        if (!parcels.isEmpty()) {
            onFailure(new NetworkException("The broker at " + broker + " left a partition out of its answer.", null));
        }
    }

    @Override
    public void onFailure(MillraceException cause) {
        long nowNanos = System.nanoTime();
        shared.client.cluster().refresh();
        var failure =
                new NetworkException(cause.getMessage() + " Records that were under way may have been written.", cause);
        for (Parcel parcel : parcels.values()) {
            parcel.sender().onFailed(parcel.entry(), ErrorCode.NETWORK_EXCEPTION, failure, nowNanos);
            review.accept(parcel.sender());
        }
    }

    private void onWrittenToSocket() {
        long nowNanos = System.nanoTime();
        for (Parcel parcel : parcels.values()) {
            parcel.sender().onWritten(parcel.entry(), RecordMetadata.UNKNOWN, RecordMetadata.UNKNOWN, nowNanos);
            review.accept(parcel.sender());
        }
    }

    private void onAnswer(Parcel parcel, PartitionProduceResponse answer, ProduceResponse response, long nowNanos) {
        PartitionSender sender = parcel.sender();
        ErrorCode error = ErrorCode.byCode(answer.errorCode());
        if (error == ErrorCode.NONE) {
            sender.onWritten(parcel.entry(), answer.baseOffset(), answer.logAppendTimeMs(), nowNanos);
            return;
        }
        if (error.isRetriable()) {
            learnLeader(sender.partition(), answer.currentLeader(), response);
        }
        String detail = answer.recordErrors().isEmpty()
                ? answer.errorMessage()
                : answer.recordErrors().get(0).batchIndexErrorMessage();
        var failure = new BrokerException(
                "The broker at " + broker + " refused a batch for " + sender.partition(), error, detail);
        sender.onFailed(parcel.entry(), error, failure, nowNanos);
    }

    private void learnLeader(TopicPartition partition, LeaderIdAndEpoch leader, ProduceResponse response) {
        ClusterTracker cluster = shared.client.cluster();
        cluster.refresh();
        for (NodeEndpoint node : response.nodeEndpoints()) {
            if (node.nodeId() == leader.leaderId()) {
                cluster.learnLeader(partition, new Node(node.nodeId(), node.host(), node.port()), leader.leaderEpoch());
            }
        }
    }
}
