package io.millrace.producer;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private static final Stamp GRANTED = new Stamp(7, (short) 0, 0);

    private final Outbox<String> outbox = new Outbox<>(new RetryPolicy(1, true));

    @Test
    void k5NoMixOfFaultsRepeatsReordersOrLosesAnAcknowledgedRecord() {
        int pipelined = 0;
        for (int seed = 0; seed < 2000; seed++) {
            var run = new Run(seed);
            run.play();
            assertThat(run.partition.log)
                    .as("the log, seed %d", seed)
                    .isSorted()
                    .doesNotHaveDuplicates();
            assertThat(new HashSet<>(run.partition.log).containsAll(run.acknowledged))
                    .as("all acknowledged are stored, seed %d", seed)
                    .isTrue();
            assertThat(run.completed).as("outcomes, seed %d", seed).isEqualTo(run.made);
            pipelined = Math.max(pipelined, run.mostInFlight);
        }
        assertThat(pipelined).isEqualTo(5);
    }

    @Test
    void k5ABatchOfUnknownOutcomeKeepsItsNumberWhenTheOneBeforeIsGivenUp() {
        acknowledge(send("warm"));
        var first = send("first");
        var second = send("second");
        Stamp before = second.stamp();
        fail(first, ErrorCode.NETWORK_EXCEPTION);
        fail(second, ErrorCode.NETWORK_EXCEPTION);
        outbox.giveUp(first);
        outbox.pollFinished();

        assertThat(resend().stamp()).isEqualTo(before);
        assertThat(fail(second, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER)).isEqualTo(RetryPolicy.Verdict.DOUBT);
        assertThat(resend().stamp()).isEqualTo(new Stamp(7, (short) 1, 0));
    }

    @Test
    void waitingForALeaderUsesNoRetryButALostConnectionDoes() {
        var entry = send("only");
        for (int i = 0; i < 10; i++) {
            assertThat(fail(entry, ErrorCode.NOT_LEADER_OR_FOLLOWER)).isEqualTo(RetryPolicy.Verdict.WAIT);
            resend();
        }
        assertThat(fail(entry, ErrorCode.NETWORK_EXCEPTION)).isEqualTo(RetryPolicy.Verdict.RETRY);
        assertThat(fail(resend(), ErrorCode.NETWORK_EXCEPTION)).isEqualTo(RetryPolicy.Verdict.FAIL);
    }

    @Test
    void sequencesWrapAndUsedUpEpochsNeedANewId() {
        var sequencer = new Sequencer();
        Stamp granted = new Stamp(7, (short) (Short.MAX_VALUE - 1), 0);
        assertThat(sequencer.prepare(Stamp.NONE)).isFalse();
        assertThat(sequencer.prepare(granted)).isTrue();
        sequencer.stamp(Integer.MAX_VALUE);
        assertThat(sequencer.stamp(3).sequence()).isEqualTo(Integer.MAX_VALUE);
        assertThat(sequencer.stamp(1).sequence()).isEqualTo(2);

        sequencer.breakRun();

        assertThat(sequencer.prepare(granted)).isFalse();
        assertThat(sequencer.prepare(new Stamp(8, (short) 0, 0))).isTrue();
        assertThat(sequencer.stamp(1)).isEqualTo(new Stamp(8, (short) 0, 0));
    }

    private Outbox.Entry<String> send(String batch) {
        outbox.add(batch, 2);
        return resend();
    }

    private Outbox.Entry<String> resend() {
        assertThat(outbox.hasRoom(0) && outbox.prepare(GRANTED)).isTrue();
        var entry = outbox.waiting();
        outbox.onSent(entry);
        return entry;
    }

    private void acknowledge(Outbox.Entry<String> entry) {
        outbox.onReturned(entry);
        outbox.onWritten(entry, 0);
        outbox.pollFinished();
    }

    private RetryPolicy.Verdict fail(Outbox.Entry<String> entry, ErrorCode error) {
        outbox.onReturned(entry);
        return outbox.onFailed(entry, error);
    }

    /** One outbox, one connection and one partition, through faults drawn from a seed and then through calm. */
    private static final class Run {
        private static final int STORMY_STEPS = 300;
        private static final int MAX_STORED_RECORDS = 4;

        private record Answered(Outbox.Entry<List<String>> entry, ErrorCode error) {}

        final PartitionModel partition = new PartitionModel();
        final List<String> made = new ArrayList<>();
        final List<String> completed = new ArrayList<>();
        final List<String> acknowledged = new ArrayList<>();
        int mostInFlight;
        private final Outbox<List<String>> outbox;
        private final Deque<Outbox.Entry<List<String>>> requests = new ArrayDeque<>();
        private final Deque<Answered> responses = new ArrayDeque<>();
        private final Random random;
        private boolean stormy = true;

        Run(int seed) {
            random = new Random(seed);
            outbox = new Outbox<>(new RetryPolicy(seed % 4, true));
        }

        void play() {
            for (int step = 0; step < 20 * STORMY_STEPS && (stormy || outbox.oldest() != null); step++) {
                stormy = step < STORMY_STEPS;
                int draw = random.nextInt(stormy ? 100 : 95);
                if (draw < 40) {
                    send();
                } else if (draw < 70 && !requests.isEmpty()) {
                    serve(requests.remove());
                } else if (draw >= 70 && draw < 95 && !responses.isEmpty()) {
                    receive(responses.remove());
                } else if (draw >= 95 && draw < 98) {
                    loseConnection();
                } else if (draw >= 98 && outbox.oldest() != null) {
                    outbox.giveUp(outbox.oldest());
                }
                completeFinished();
            }
        }

        private void send() {
            if (!outbox.hasRoom(0) || !outbox.prepare(GRANTED) || (outbox.waiting() == null && !stormy)) {
                return;
            }
            if (outbox.waiting() == null) {
                int count = 1 + random.nextInt(random.nextInt(10) == 0 ? 20 : MAX_STORED_RECORDS);
                List<String> values = IntStream.range(0, count)
                        .mapToObj(i -> Integer.toString(100_000 + made.size() + i))
                        .toList();
                made.addAll(values);
                outbox.add(values, count);
            }
            requests.add(outbox.waiting());
            outbox.onSent(outbox.waiting());
            mostInFlight = Math.max(mostInFlight, requests.size() + responses.size());
        }

        private void serve(Outbox.Entry<List<String>> entry) {
            int draw = stormy ? random.nextInt(30) : -1;
            ErrorCode error = draw == 0
                    ? ErrorCode.NOT_LEADER_OR_FOLLOWER
                    : draw == 1
                            ? ErrorCode.INVALID_RECORD
                            : entry.records() > MAX_STORED_RECORDS
                                    ? ErrorCode.MESSAGE_TOO_LARGE
                                    : partition
                                            .append(entry.stamp(), entry.batch())
                                            .error();
            responses.add(
                    new Answered(entry, draw == 2 && error == ErrorCode.NONE ? ErrorCode.REQUEST_TIMED_OUT : error));
        }

        private void acknowledge(Outbox.Entry<List<String>> entry) {
            acknowledged.addAll(entry.batch());
            outbox.onWritten(entry, 0);
        }

        private void completeFinished() {
            for (var done = outbox.pollFinished(); done != null; done = outbox.pollFinished()) {
                completed.addAll(done.batch());
            }
        }

        private void loseConnection() {
            if (random.nextBoolean()) {
                partition.restart();
            }
            responses.forEach(lost -> receive(new Answered(lost.entry(), ErrorCode.NETWORK_EXCEPTION)));
            requests.forEach(lost -> receive(new Answered(lost, ErrorCode.NETWORK_EXCEPTION)));
            responses.clear();
            requests.clear();
        }

        private void receive(Answered answer) {
            var entry = answer.entry();
            List<String> values = entry.batch();
            outbox.onReturned(entry);
            if (!entry.isFinished() && answer.error() == ErrorCode.NONE) {
                acknowledge(entry);
            } else if (!entry.isFinished()) {
                int half = values.size() / 2;
                switch (outbox.onFailed(entry, answer.error())) {
                    case SPLIT ->
                        outbox.split(entry, values.subList(0, half), half, values.subList(half, values.size()));
                    case FAIL -> outbox.giveUp(entry);
                    case WRITTEN -> acknowledge(entry);
                    case RETRY, WAIT, DOUBT, RENUMBER -> {}
                }
            }
            completeFinished();
        }
    }
}
