package io.millrace.broker.group.state;

import io.millrace.protocol.ErrorCode;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A client that follows its protocol, one request at a time, over a network that loses and repeats. */
abstract class SimulatedMember {
    final ShardFixture shard;
    final String instanceId;
    final List<String> topics;

    /** The partitions whose records it may be processing. */
    final Set<TopicPartition> inUse = new TreeSet<>();

    String id = "";

    private final Random random;
    private BooleanSupplier inFlight = () -> false;
    private boolean isNetworkFaulty;

    SimulatedMember(ShardFixture shard, Random random, String instanceId, List<String> topics) {
        this.shard = shard;
        this.random = random;
        this.instanceId = instanceId;
        this.topics = topics;
    }

    /** Takes the response that it waits for, if that has come, or else acts. */
    final void takeTurn(boolean faults) {
        isNetworkFaulty = faults;
        if (!inFlight.getAsBoolean()) {
            act();
        }
    }

    abstract void act();

    abstract void leave();

    abstract int epoch();

    /** Whether the request at hand is one that a client would send again unchanged. */
    boolean mayRepeat() {
        return true;
    }

    /** A lost request or response shows as a time-out. The response is taken in a later turn. */
    final <T> void call(Supplier<CompletableFuture<T>> send, Consumer<T> onResponse, Consumer<ErrorCode> onError) {
        int fault = isNetworkFaulty ? random.nextInt(15) : -1;
        if ((fault == 0 && mayRepeat()) || fault == 1) {
            var unused = send.get();
        }
        if (fault == 1 || fault == 2) {
            onError.accept(ErrorCode.REQUEST_TIMED_OUT);
            return;
        }
        CompletableFuture<T> response = send.get();
        inFlight = () -> {
            if (response.isDone()) {
                inFlight = () -> false;
                if (response.isCompletedExceptionally()) {
                    onError.accept(ShardFixture.errorOf(response));
                } else {
                    onResponse.accept(response.join());
                }
            }
            return true;
        };
    }

    /** Whether slow work, such as a rebalance listener, gets done in this turn. */
    final boolean getsToIt() {
        return random.nextInt(3) == 0;
    }
}
