package io.millrace.broker.group.state;

import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Makes the ids of members whose clients do not. */
final class MemberIds {
    private static final int MAX_PREFIX_CODE_POINTS = 200;

    private final RandomGenerator random;

    MemberIds(RandomGenerator random) {
        this.random = random;
    }

    /** Classic assignors order members by id, so it begins with a name that stays the same across restarts. */
    String next(Client client, @Nullable String instanceId) {
        var id = new StringBuilder();
        (instanceId != null ? instanceId : client.id())
                .codePoints()
                .limit(MAX_PREFIX_CODE_POINTS)
                .forEach(id::appendCodePoint);
        return id.append('-')
                .append(new UUID(random.nextLong(), random.nextLong()))
                .toString();
    }
}
