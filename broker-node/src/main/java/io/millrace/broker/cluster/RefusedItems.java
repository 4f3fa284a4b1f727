package io.millrace.broker.cluster;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.message.AlterConfigsRequest;
import io.millrace.protocol.message.AlterConfigsResponse;
import io.millrace.protocol.message.CreatePartitionsRequest.CreatePartitionsTopic;
import io.millrace.protocol.message.CreatePartitionsResponse.CreatePartitionsTopicResult;
import io.millrace.protocol.message.CreateTopicsRequest.CreatableTopic;
import io.millrace.protocol.message.CreateTopicsResponse.CreatableTopicResult;
import io.millrace.protocol.message.DeleteTopicsRequest.DeleteTopicState;
import io.millrace.protocol.message.DeleteTopicsResponse.DeletableTopicResult;
import io.millrace.protocol.message.IncrementalAlterConfigsRequest;
import io.millrace.protocol.message.IncrementalAlterConfigsResponse;

/** The answer to one item of an admin request, whether the controller refused it or never got to it. */
public final class RefusedItems {
    private RefusedItems() {}

    public static CreatableTopicResult creation(CreatableTopic topic, ApiException why) {
        return new CreatableTopicResult()
                .name(topic.name())
                .errorCode(why.error().code())
                .errorMessage(why.getMessage());
    }

    public static DeletableTopicResult deletion(DeleteTopicState topic, ApiException why) {
        return new DeletableTopicResult()
                .name(topic.name())
                .topicId(topic.topicId())
                .errorCode(why.error().code())
                .errorMessage(why.getMessage());
    }

    public static CreatePartitionsTopicResult growth(CreatePartitionsTopic topic, ApiException why) {
        return new CreatePartitionsTopicResult()
                .name(topic.name())
                .errorCode(why.error().code())
                .errorMessage(why.getMessage());
    }

    public static AlterConfigsResponse.AlterConfigsResourceResponse replacement(
            AlterConfigsRequest.AlterConfigsResource resource, ApiException why) {
        return new AlterConfigsResponse.AlterConfigsResourceResponse()
                .resourceType(resource.resourceType())
                .resourceName(resource.resourceName())
                .errorCode(why.error().code())
                .errorMessage(why.getMessage());
    }

    public static IncrementalAlterConfigsResponse.AlterConfigsResourceResponse edit(
            IncrementalAlterConfigsRequest.AlterConfigsResource resource, ApiException why) {
        return new IncrementalAlterConfigsResponse.AlterConfigsResourceResponse()
                .resourceType(resource.resourceType())
                .resourceName(resource.resourceName())
                .errorCode(why.error().code())
                .errorMessage(why.getMessage());
    }
}
