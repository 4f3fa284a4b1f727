package io.millrace.consumer.group.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.spi.record.TopicPartition;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StickyAssignorTest {
    private static final Set<String> TOPICS = Set.of("a", "b", "c");
    private static final TopicPartition A0 = new TopicPartition("a", 0);

    @Test
    void aNewcomerGetsItsShareInTheSecondRoundAndNothingElseMoves() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            FixedCatalog catalog = new FixedCatalog();
            List.of("a", "b", "c").forEach(topic -> catalog.counts.put(topic, random.nextInt(20)));
            Set<TopicPartition> all = catalog.partitionsOf(TOPICS);
            Map<String, Set<TopicPartition>> shares = new TreeMap<>();
            for (int members = 1; members <= 6; members++) {
                String newcomer = "member-" + random.nextInt();
                Map<String, Set<TopicPartition>> before = new TreeMap<>(shares);
                shares.put(newcomer, Set.of());

                shares = round(round(shares, catalog), catalog);

                IntSummaryStatistics sizes =
                        shares.values().stream().mapToInt(Set::size).summaryStatistics();
                assertThat(sizes.getMax() - sizes.getMin()).as("seed %d", seed).isLessThanOrEqualTo(1);
                assertThat(shares.values().stream().flatMap(Set::stream)).containsExactlyInAnyOrderElementsOf(all);
                for (String veteran : before.keySet()) {
                    assertThat(shares.get(veteran)).as("seed %d", seed).isSubsetOf(before.get(veteran));
                }
            }
        }
    }

    @Test
    void theLaterOfTwoClaimsWinsAndEqualOnesBothYield() {
        Applicant early = new Applicant("early", TOPICS, Set.of(A0), 1);
        Applicant late = new Applicant("late", TOPICS, Set.of(A0), 2);
        Applicant twin = new Applicant("twin", TOPICS, Set.of(A0), 2);

        assertThat(StickyAssignor.assign(List.of(early, late), Map.of("a", 1)))
                .isEqualTo(Map.of("early", Set.of(), "late", Set.of(A0)));
        assertThat(StickyAssignor.assign(List.of(late, twin), Map.of("a", 1)))
                .isEqualTo(Map.of("late", Set.of(), "twin", Set.of()));
    }

    private static Map<String, Set<TopicPartition>> round(
            Map<String, Set<TopicPartition>> shares, FixedCatalog catalog) {
        List<Applicant> applicants = new ArrayList<>();
        shares.forEach((id, share) -> applicants.add(
                ConsumerProtocol.decodeSubscription(id, ConsumerProtocol.encodeSubscription(TOPICS, share, 1))));
        return StickyAssignor.assign(applicants, catalog.counts);
    }
}
