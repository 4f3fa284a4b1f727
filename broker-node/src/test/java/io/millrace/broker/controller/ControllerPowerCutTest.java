package io.millrace.broker.controller;

import static io.millrace.broker.controller.TestControlPlane.creation;
import static io.millrace.broker.controller.TestControlPlane.deletion;
import static io.millrace.broker.controller.TestControlPlane.growth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.broker.cluster.PartitionState;
import io.millrace.broker.cluster.Topic;
import io.millrace.protocol.message.Request;
import io.millrace.protocol.message.ReserveProducerIdsRequest;
import io.millrace.protocol.message.ReserveProducerIdsResponse;
import io.millrace.testkit.SimulatedDisk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ControllerPowerCutTest {
    /** More than one transaction holds. */
    private static final int WIDE = 3000;

    @Test
    void aPowerCutAtAnyStepOfAWideCreationLeavesTheWholeTopicOrNone() {
        assertAllOrNothing(creation("new", WIDE), Map.of("t", WIDE, "new", WIDE));
    }

    @Test
    void aPowerCutAtAnyStepOfAWideGrowthLeavesTheOldCountOrTheNew() {
        assertAllOrNothing(growth("t", 2 * WIDE), Map.of("t", 2 * WIDE));
    }

    @Test
    void aPowerCutAtAnyStepOfAWideDeletionLeavesTheTopicOrItsTombstone() {
        assertAllOrNothing(deletion("t"), Map.of());
    }

    @Test
    void aPowerCutAtAnyStepOfAStartNeverLetsALeaderEpochBeUsedTwice() {
        var disk = new SimulatedDisk(1);
        List<PartitionState> served =
                TestControlPlane.startedOn(disk).create("t", WIDE).partitions();
        boolean crashed = true;
        for (int crashPoint = 0; crashed; crashPoint++) {
            disk.powerCut();
            disk.crashAfter(crashPoint);
            Throwable failure = catchThrowable(() -> TestControlPlane.startedOn(disk));
            crashed = disk.hasCrashed();
            if (failure != null) {
                assertThat(failure).isInstanceOf(RuntimeException.class).hasMessageContaining("simulated crash");
            }
            disk.powerCut();

            List<PartitionState> next =
                    TestControlPlane.startedOn(disk).view().topic("t").partitions();
            for (int index = 0; index < WIDE; index++) {
                assertThat(next.get(index).leaderEpoch())
                        .isGreaterThan(served.get(index).leaderEpoch());
            }
            served = next;
        }
    }

    @Test
    void randomHistoriesWithPowerCutsKeepEveryAnswerAndReuseNoId() {
        for (int seed = 0; seed < 40; seed++) {
            new History(seed).run(60);
        }
    }

    private static void assertAllOrNothing(Request<?> request, Map<String, Integer> after) {
        Set<Map<String, Integer>> outcomes = new HashSet<>();
        boolean crashed = true;
        for (int crashPoint = 0; crashed; crashPoint++) {
            TestControlPlane node = TestControlPlane.startedOn(new SimulatedDisk(crashPoint));
            UUID id = node.create("t", WIDE).id();
            node.disk.crashAfter(crashPoint);
            boolean answered = node.await(node.client().call(request).handle((response, failure) -> failure == null));
            crashed = node.disk.hasCrashed();

            TestControlPlane restarted = node.afterPowerCut();

            Map<String, Integer> found = checkedWidths(restarted);
            assertThat(!answered || found.equals(after)).isTrue();
            assertThat(restarted.deletions.containsKey(id)).isEqualTo(!found.containsKey("t"));
            outcomes.add(found);
        }
        assertThat(outcomes).containsExactlyInAnyOrder(Map.of("t", WIDE), after);
    }

    /** The partition count of each topic, having checked that the store holds no other partition. */
    private static Map<String, Integer> checkedWidths(TestControlPlane node) {
        Map<String, Integer> widths = new TreeMap<>();
        node.view()
                .topics()
                .forEach(topic -> widths.put(topic.name(), topic.partitions().size()));
        assertThat(node.keys("partitions/").size())
                .isEqualTo(widths.values().stream().mapToInt(Integer::intValue).sum());
        return widths;
    }

    /** Random requests against a model, with logs that only the listener makes and deletes. */
    private static final class History {
        private final int seed;
        private final Random random;
        private final Set<UUID> logs = new HashSet<>();
        private final Set<UUID> deletedLogs = new HashSet<>();
        private TestControlPlane node;
        private Map<String, Integer> expected = Map.of();
        private long lowestFreeProducerId;

        History(int seed) {
            this.seed = seed;
            random = new Random(seed);
            node = TestControlPlane.startedOn(new SimulatedDisk(seed));
        }

        void run(int steps) {
            for (int step = 0; step < steps; step++) {
                if (random.nextInt(3) == 0) {
                    node.disk.crashAfter(random.nextInt(12));
                }
                sendOneRequest();
            }
            node = node.afterPowerCut();
            followListener();
            assertThat(logs)
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(
                            node.view().topics().stream().map(Topic::id).toList());
            assertThat(node.keys("tombstones/")).isEmpty();
        }

        private void sendOneRequest() {
            String name = "t" + random.nextInt(4);
            int count = 1 + random.nextInt(8);
            Map<String, Integer> after = new HashMap<>(expected);
            Request<?> request;
            switch (random.nextInt(4)) {
                case 0 -> {
                    request = creation(name, count);
                    after.putIfAbsent(name, count);
                }
                case 1 -> {
                    request = growth(name, count);
                    after.computeIfPresent(name, (same, old) -> Math.max(old, count));
                }
                case 2 -> {
                    request = deletion(name);
                    after.remove(name);
                }
                default -> request = new ReserveProducerIdsRequest();
            }
            CompletableFuture<?> call = node.client().call(request);
            Object response = node.await(call.handle((answer, failure) -> answer));
            if (response instanceof ReserveProducerIdsResponse block) {
                assertThat(block.firstId()).as("seed %d", seed).isGreaterThanOrEqualTo(lowestFreeProducerId);
                lowestFreeProducerId = block.firstId() + block.count();
            }
            if (random.nextBoolean()) {
                followListener();
            }
            if (node.disk.hasCrashed()) {
                node = node.afterPowerCut();
            }
            Map<String, Integer> found = checkedWidths(node);
            assertThat(found).as("seed %d", seed).isIn(after, response == null ? expected : after);
            expected = found;
        }

        private void followListener() {
            node.changes.forEach(topic -> logs.add(topic.id()));
            node.changes.clear();
            assertThat(logs).as("seed %d", seed).noneMatch(deletedLogs::contains);
            node.deletions.forEach((id, gone) -> {
                logs.remove(id);
                deletedLogs.add(id);
                gone.complete(null);
            });
            node.worker.runUntilIdle();
        }
    }
}
