package io.millrace.broker.controller.decision;

import static io.millrace.broker.cluster.Refusals.refusal;

import io.millrace.broker.cluster.ClusterState;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.ConfirmDeletionsRequest;
import io.millrace.protocol.message.CreateInternalTopicRequest;
import io.millrace.protocol.message.CreatePartitionsRequest;
import io.millrace.protocol.message.CreateTopicsRequest;
import io.millrace.protocol.message.DeleteTopicsRequest;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest;
import io.millrace.protocol.message.RegisterNodeRequest;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.spi.metadata.Write;
import java.util.List;
import java.util.random.RandomGenerator;

/** The table from a request to the class that decides it. The same state, request and seed give the same decision. */
public final class Decisions {
    private Decisions() {}

    @SuppressWarnings("unchecked") // A request's API key fixes its class and that of its response.
    public static <R extends Response> Decision<R> decide(
            Request<R> request, ClusterState state, TopicPolicy policy, RandomGenerator random) {
        Decision<?> decision = switch (request.apiKey()) {
            case CREATE_TOPICS -> new TopicCreation(state, policy, random).decide((CreateTopicsRequest) request);
            case CREATE_INTERNAL_TOPIC ->
                new TopicCreation(state, policy, random).decide((CreateInternalTopicRequest) request);
            case CREATE_PARTITIONS -> new TopicGrowth(state, policy, random).decide((CreatePartitionsRequest) request);
            case DELETE_TOPICS -> new TopicDeletion(state).decide((DeleteTopicsRequest) request);
            case CONFIRM_DELETIONS -> new TopicDeletion(state).confirm((ConfirmDeletionsRequest) request);
            case ALTER_CONFIGS -> new SettingsChange(state).replace((AlterConfigsRequest) request);
            case INCREMENTAL_ALTER_CONFIGS -> new SettingsChange(state).edit((IncrementalAlterConfigsRequest) request);
            case REGISTER_NODE -> NodeRegistration.decide(state, (RegisterNodeRequest) request);
            case RESERVE_PRODUCER_IDS -> ProducerIdReservation.decide(state);
            default -> throw refusal(ErrorCode.INVALID_REQUEST, "The controller does not serve %s.", request.apiKey());
        };
        return (Decision<R>) decision;
    }

    /** The steps that remove what deletions and unfinished changes have left behind. */
    public static List<List<Write>> sweep(ClusterState state) {
        return state.leftoverKeys().stream()
                .map(key -> List.of(Write.delete(key)))
                .toList();
    }
}
