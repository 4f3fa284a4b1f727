package io.millrace.broker.controller.decision;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Makes the ids of topics and clusters. */
public final class RandomIds {
    private RandomIds() {}

    /** In Kafka's spelling: 22 characters of base64. */
    public static String clusterId(RandomGenerator random) {
        UUID id = next(random);
        ByteBuffer bytes = ByteBuffer.allocate(16).putLong(id.getMostSignificantBits());
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(bytes.putLong(id.getLeastSignificantBits()).array());
    }

    /** Never one of the tiny ids that Kafka reserves, nor one that in base64 starts with '-', like an option. */
    static UUID next(RandomGenerator random) {
        return new UUID(random.nextLong(1, Long.MAX_VALUE), random.nextLong());
    }
}
