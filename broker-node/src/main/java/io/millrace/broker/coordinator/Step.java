package io.millrace.broker.coordinator;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One operation's records and answers. Records take effect at once, so that the operation sees them, and are undone if
 * the log refuses them. Answers wait until the log has committed. Owned by the thread that runs the operation.
 */
public final class Step<R> {
    private record Answer<T>(
            Reply<T> reply, @Nullable T response, @Nullable RuntimeException failure) {
        void deliver() {
            if (failure == null) {
                reply.response().complete(response);
            } else {
                reply.response().completeExceptionally(failure);
            }
        }
    }

    private final StateMachine<R> machine;
    private final long nowMillis;
    private final long wallMillis;
    private final List<R> records = new ArrayList<>(0);
    private final List<R> undo = new ArrayList<>(0);
    private final List<Answer<?>> answers = new ArrayList<>(1);

    public Step(StateMachine<R> machine, long nowMillis, long wallMillis) {
        this.machine = machine;
        this.nowMillis = nowMillis;
        this.wallMillis = wallMillis;
    }

    /** The {@link StateMachine}'s time, for deadlines. */
    public long nowMillis() {
        return nowMillis;
    }

    /** Milliseconds since 1970, for times that are stored. */
    public long wallMillis() {
        return wallMillis;
    }

    public void write(R record) {
        undo.add(machine.replay(record, nowMillis));
        records.add(record);
    }

    /** @param response shares nothing that a later step changes */
    public <T> void answer(Reply<T> reply, T response) {
        answers.add(new Answer<>(reply, response, null));
    }

    public void refuse(Reply<?> reply, RuntimeException failure) {
        answers.add(new Answer<>(reply, null, failure));
    }

    // The rest is for whoever runs the operation.

    public List<R> records() {
        return records;
    }

    /** Undoes the records, and tells all whom the operation answered to try again, except the one who asked for it. */
    public void abort(Reply<?> requester, RuntimeException failure) {
        while (!undo.isEmpty()) {
            machine.replay(undo.remove(undo.size() - 1), nowMillis);
        }
        records.clear();
        var retry = new ApiException(ErrorCode.COORDINATOR_NOT_AVAILABLE, "The coordinator could not store a change.");
        answers.removeIf(answer -> answer.reply() == requester);
        answers.replaceAll(answer -> new Answer<>(answer.reply(), null, retry));
        requester.onAborted();
        refuse(requester, failure);
    }

    /** Call it under no lock. */
    public void deliver() {
        answers.forEach(Answer::deliver);
    }

    /** In place of {@link #deliver}. */
    void fail(ApiException failure) {
        answers.forEach(answer -> answer.reply().response().completeExceptionally(failure));
    }

    /** Keeps a set of the replies that no step has answered yet. */
    void track(Reply<?> requester, Set<Reply<?>> unanswered) {
        if (answers.size() != 1 || answers.get(0).reply() != requester) {
            unanswered.add(requester);
            answers.forEach(answer -> unanswered.remove(answer.reply()));
        }
    }
}
