package io.millrace.acceptance.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.acceptance.support.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupRestartIT {
    /** By default a consumer that can reach no broker forgets the topics, which a classic leader takes for a change. */
    private static final Map<String, String> KEEPS_METADATA = Map.of("metadata.recovery.strategy", "none");

    @Test
    void groupsGoOnWithNoRebalanceAndNoRepeatAfterAStopAndAKill(@TempDir Path dataDir) throws Exception {
        try (Server server = Server.start(dataDir);
                var classic = new Group(server, 2);
                var modern = new Group(server, 2)) {
            List<Member> members = List.of(
                    classic.add(Style.EAGER, KEEPS_METADATA),
                    classic.add(Style.EAGER, KEEPS_METADATA),
                    modern.add(Style.CONSUMER),
                    modern.add(Style.CONSUMER));
            classic.awaitShares(1, 1);
            modern.awaitShares(1, 1);
            classic.passRecords();
            modern.passRecords();
            List<Integer> givenUp = givenUpBy(members);

            for (boolean kill : List.of(false, true)) {
                if (kill) {
                    server.process().kill();
                }
                server.restart();
                classic.passRecords();
                modern.passRecords();
            }

            assertThat(givenUpBy(members)).isEqualTo(givenUp);
        }
    }

    private static List<Integer> givenUpBy(List<Member> members) {
        return members.stream().map(member -> member.givenUp().size()).toList();
    }
}
