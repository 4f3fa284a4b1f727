package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.protocol.message.Request;
import io.millrace.spi.record.TopicPartition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members come, go, resubscribe and are evicted, while messages are lost and applications poll when they please. */
class GroupSimulationTest {
    private static final MemberSettings SETTINGS =
            new MemberSettings("group", MemberSettings.Protocol.CONSUMER, null, null, 1000, 1000, 50, 10);
    private static final List<Set<String>> SUBSCRIPTIONS = List.of(Set.of("a"), Set.of("b"), Set.of("a", "b"));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noPartitionEverHasTwoOwnersAndEachEndsUpWithOne(boolean classic) {
        for (int seed = 0; seed < 100; seed++) {
            new Run(classic, seed).execute();
        }
    }

    private static final class Run {
        final FixedCatalog catalog = new FixedCatalog();
        final List<Member> members = new ArrayList<>();
        final ModelCoordinator coordinator;
        final boolean classic;
        final int seed;
        final Random random;
        boolean isStormy = true;
        long nowMillis;
        int stays;

        Run(boolean classic, int seed) {
            this.classic = classic;
            this.seed = seed;
            random = new Random(seed);
            catalog.counts.put("a", 5);
            catalog.counts.put("b", 2);
            coordinator = classic ? new ClassicCoordinator() : new HeartbeatCoordinator(catalog);
            Stream.generate(() -> new Member()).limit(4).forEach(members::add);
        }

        void execute() {
            for (; nowMillis < 4000; nowMillis++) {
                isStormy = nowMillis < 2000;
                Member member = members.get(random.nextInt(members.size()));
                if (isStormy && random.nextInt(60) == 0) {
                    disturb(member);
                }
                member.act();
                List<TopicPartition> owned = members.stream()
                        .filter(Member::isRecognized)
                        .flatMap(owner -> owner.owned.stream())
                        .toList();
                if (Set.copyOf(owned).size() != owned.size()) {
                    throw new AssertionError("Seed %d at %d ms: two owners in %s".formatted(seed, nowMillis, owned));
                }
            }
            Set<String> wanted = new HashSet<>();
            members.forEach(member -> wanted.addAll(member.topics));
            assertThat(members.stream().flatMap(member -> member.owned.stream()))
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(catalog.partitionsOf(wanted));
            members.forEach(member -> assertThat(member.owned).isSubsetOf(catalog.partitionsOf(member.topics)));
        }

        void disturb(Member member) {
            switch (random.nextInt(4)) {
                case 0 -> catalog.counts.merge("b", 1, Integer::sum);
                case 1 -> member.membership.leave();
                case 2 -> {
                    member.topics = SUBSCRIPTIONS.get(random.nextInt(SUBSCRIPTIONS.size()));
                    member.membership.subscribe(member.topics);
                }
                default -> {
                    if (member.isRecognized()) {
                        coordinator.evict(member.membership.identity().memberId());
                        member.isEvicted = true;
                    }
                }
            }
        }

        private final class Member {
            final Holdings holdings = new Holdings();
            final Set<TopicPartition> owned = new HashSet<>();
            final Queue<Runnable> network = new ArrayDeque<>();
            Set<String> topics = Set.of("a", "b");
            Membership membership = newMembership();
            /** And does not know it yet. Fencing of its commits is all that protects the group from it. */
            boolean isEvicted;

            Membership newMembership() {
                Membership next = classic
                        ? new ClassicMembership(SETTINGS, holdings, catalog)
                        : new HeartbeatMembership(SETTINGS, holdings, catalog, "member-" + stays++);
                next.subscribe(topics);
                return next;
            }

            boolean isRecognized() {
                return !isEvicted && !holdings.isLost() && membership.identity() != null;
            }

            void act() {
                if (membership.hasLeft()) {
                    membership = newMembership();
                }
                switch (random.nextInt(isStormy ? 7 : 3)) {
                    case 0 -> poll();
                    case 1, 3, 5 -> send();
                    default -> {
                        if (!network.isEmpty()) {
                            network.remove().run();
                        }
                    }
                }
                isEvicted &= membership.identity() != null;
            }

            void poll() {
                Set<TopicPartition> surplus = holdings.surplus();
                owned.removeAll(surplus);
                holdings.release(surplus);
                owned.addAll(holdings.acquire());
            }

            void send() {
                Membership sender = membership;
                Request<?> request = sender.nextRequest(nowMillis);
                if (request == null) {
                    return;
                }
                Runnable silence = () -> sender.onSilence(request, nowMillis);
                network.add(unlessLost(
                        silence,
                        () -> coordinator.handle(
                                request,
                                response -> network.add(
                                        unlessLost(silence, () -> sender.onResponse(request, response, nowMillis))))));
            }

            Runnable unlessLost(Runnable loss, Runnable delivery) {
                return isStormy && random.nextInt(10) == 0 ? loss : delivery;
            }
        }
    }
}
