package io.millrace.broker.api.group;

import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.Refusals;
import io.millrace.broker.coordinator.Operation;
import io.millrace.broker.group.GroupCoordinator;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.ListGroupsRequest;
import io.millrace.protocol.message.ListGroupsResponse;
import io.millrace.protocol.message.ListGroupsResponse.ListedGroup;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** ListGroups 0 to 5: the groups of this node, sorted by id. It gives an error rather than a part of them. */
final class ListGroupsHandler extends GroupHandler<ListGroupsRequest, ListGroupsResponse> {
    @Inject
    ListGroupsHandler(GroupCoordinator coordinator) {
        super(ApiKey.LIST_GROUPS, coordinator);
    }

    @Override
    public CompletableFuture<ListGroupsResponse> handle(ListGroupsRequest request, RequestContext context) {
        Predicate<String> isWantedState = filter(request.statesFilter());
        Predicate<String> isWantedType = filter(request.typesFilter());
        List<CompletableFuture<List<ListedGroup>>> ofShards = shards.runOnEach(
                context.peer().loop(),
                Operation.answering((groups, step) -> groups.descriptions().list()));
        return Refusals.recover(
                all(ofShards)
                        .thenApply(lists -> new ListGroupsResponse()
                                .groups(lists.stream()
                                        .flatMap(List::stream)
                                        .filter(group -> isWantedState.test(group.groupState())
                                                && isWantedType.test(group.groupType()))
                                        .sorted(Comparator.comparing(ListedGroup::groupId))
                                        .toList())),
                refusal -> new ListGroupsResponse().errorCode(refusal.error().code()));
    }

    private static Predicate<String> filter(List<String> names) {
        Set<String> wanted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(name -> wanted.add(name.trim()));
        return name -> wanted.isEmpty() || wanted.contains(name);
    }
}
