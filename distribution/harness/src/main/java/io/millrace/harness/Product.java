package io.millrace.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An installed broker program. Immutable. */
public abstract sealed class Product permits Millrace, ApacheKafka {
    /** The distribution that the system property {@code millrace.home} names. */
    public static Product millrace() {
        return millrace(
                folderNamedBy("millrace.home", "distribution/standard/target/millrace, which `mvn package` builds"));
    }

    public static Product millrace(Path home) {
        return new Millrace(home);
    }

    /** The folder of server jars that the system property {@code kafka.libs} names. */
    public static Product kafka() {
        return new ApacheKafka(
                folderNamedBy("kafka.libs", "distribution/harness/target/kafka, which `mvn -Pkafka package` fills"));
    }

    /** A broker of this product with default settings, on a port that is free now. */
    public BrokerSpec in(Path dataDir) {
        return new BrokerSpec(this, dataDir);
    }

    /** Does whatever must precede a start, and returns the command that is the start. */
    abstract ProcessBuilder prepare(BrokerSpec spec) throws IOException;

    private static Path folderNamedBy(String property, String usualFolder) {
        String folder = System.getProperty(property, "");
        if (folder.isEmpty() || !Files.isDirectory(Path.of(folder))) {
            throw new IllegalStateException("The system property %s is '%s', which is not a folder. Set it to %s."
                    .formatted(property, folder, usualFolder));
        }
        return Path.of(folder).toAbsolutePath();
    }
}
