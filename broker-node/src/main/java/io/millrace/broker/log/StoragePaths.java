package io.millrace.broker.log;

import java.nio.file.Path;
import java.util.List;

/** Where the logs keep things in a data folder. */
public record StoragePaths(Path root) {
    public Path partitions() {
        return root.resolve("partitions");
    }

    public Path journal() {
        return root.resolve("journal");
    }

    public Path checkpoint() {
        return root.resolve("checkpoint");
    }

    /** For files that nothing needs after a restart. */
    public Path scratch() {
        return root.resolve("scratch");
    }

    public List<Path> all() {
        return List.of(partitions(), journal(), checkpoint(), scratch());
    }
}
