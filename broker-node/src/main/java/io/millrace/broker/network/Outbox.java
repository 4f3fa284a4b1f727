package io.millrace.broker.network;

import io.millrace.broker.api.Exchange;
import io.millrace.protocol.message.ApiKey;
import io.millrace.protocol.message.Frames;
import io.millrace.protocol.message.Response;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** A connection's unanswered requests, whose responses leave in the order that they came. Used on its event loop. */
final class Outbox {
    private static final int MAX_PIPELINED = 256;

    private final Channel channel;
    private final Consumer<Object> write;
    private final ArrayDeque<Exchange> unanswered = new ArrayDeque<>();

    Outbox(Channel channel) {
        this.channel = channel;
        this.write = part -> {
            var unused = channel.write(part, channel.voidPromise());
        };
    }

    /**
     * A request sees the effect of all before it, so it waits for their answers. Only appends overlap, since they take
     * effect in order anyway; and nothing begins while the client is not reading its answers.
     */
    boolean canBegin(short apiKey) {
        Exchange last = unanswered.peekLast();
        boolean inTurn = last == null
                || (apiKey == ApiKey.PRODUCE.id() && last.api() == ApiKey.PRODUCE && unanswered.size() < MAX_PIPELINED);
        return inTurn && channel.isWritable();
    }

    void add(Exchange exchange) {
        unanswered.add(exchange);
    }

    boolean isEmpty() {
        return unanswered.isEmpty();
    }

    /** Sends the responses whose turn has come, in one write. Throws at the first that failed. */
    void sendReady() {
        boolean written = false;
        try {
            while (!unanswered.isEmpty() && unanswered.element().response().isDone()) {
                Exchange exchange = unanswered.remove();
                Response response = exchange.response().join();
                if (exchange.isAnswered()) {
                    Frames.encodeResponse(
                            channel.alloc(),
                            exchange.api(),
                            exchange.version(),
                            exchange.correlationId(),
                            response,
                            write);
                    written = true;
                }
            }
        } finally {
            if (written) {
                channel.flush();
            }
        }
    }
}
