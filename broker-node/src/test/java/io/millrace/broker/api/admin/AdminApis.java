package io.millrace.broker.api.admin;

import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Stage;
import io.millrace.broker.api.ApiHandler;
import io.millrace.broker.api.Peer;
import io.millrace.broker.api.RequestContext;
import io.millrace.broker.cluster.ClusterView;
import io.millrace.broker.cluster.ControllerClient;
import io.millrace.broker.controller.TestControlPlane;
import io.millrace.protocol.ErrorCode;
import io.millrace.protocol.Message;
import io.millrace.protocol.WireReader;
import io.millrace.protocol.WireWriter;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.Response;
import io.millrace.testkit.SimulatedDisk;
import io.netty.buffer.Unpooled;
import java.lang.reflect.Proxy;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** The admin handlers of one node. Requests and responses pass through the wire format of their version. */
final class AdminApis {
    static final String HOST_SEEN_BY_CLIENT = "as-reached";

    private static final Peer PEER = (Peer) Proxy.newProxyInstance(
            Peer.class.getClassLoader(), new Class<?>[] {Peer.class}, (peer, method, arguments) -> HOST_SEEN_BY_CLIENT);

    final TestControlPlane node;
    private final Map<ApiKey, ApiHandler<?, ?>> handlers = new EnumMap<>(ApiKey.class);

    AdminApis() {
        this(TestControlPlane.startedOn(new SimulatedDisk(1)), true);
    }

    AdminApis(TestControlPlane node, boolean autoCreateTopics) {
        this.node = node;
        var settings = new AdminSettings(1, autoCreateTopics, Map.of("node.id", "1", "log.sync", "always"));
        Guice.createInjector(Stage.PRODUCTION, new AdminApiModule(), binder -> {
                    binder.requireExplicitBindings();
                    binder.bind(AdminSettings.class).toInstance(settings);
                    binder.bind(ClusterView.class).toInstance(node.view());
                    binder.bind(ControllerClient.class).toInstance(node.client());
                })
                .getInstance(new Key<Set<ApiHandler<?, ?>>>() {})
                .forEach(handler -> handlers.put(handler.apiKey(), handler));
    }

    IntStream versionsOf(ApiKey api) {
        return IntStream.rangeClosed(
                handlers.get(api).lowestVersion(), handlers.get(api).highestVersion());
    }

    <R extends Response> R call(Request<R> request) {
        return call(request, request.apiKey().highestVersion());
    }

    <R extends Response> R call(Request<R> request, int version) {
        return node.await(begin(request, (short) version));
    }

    @SuppressWarnings("unchecked") // A request's API key fixes the types.
    <R extends Response> CompletableFuture<R> begin(Request<R> request, short version) {
        ApiKey api = request.apiKey();
        var handler = (ApiHandler<Request<R>, R>) handlers.get(api);
        var received = (Request<R>) api.readRequest(onTheWire(request, version), version);
        return handler.handle(received, new RequestContext(version, "test", PEER))
                .thenApply(response -> (R) api.readResponse(onTheWire(response, version), version));
    }

    static <T> List<ErrorCode> errors(List<T> results, ToIntFunction<T> code) {
        return results.stream().mapToInt(code).mapToObj(ErrorCode::byCode).toList();
    }

    private static WireReader onTheWire(Message message, short version) {
        var out = new WireWriter(Unpooled.buffer());
        message.write(out, version);
        return new WireReader(out.buffer());
    }
}
