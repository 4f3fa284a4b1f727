package io.millrace.broker.log.segment;

import java.io.IOException;
import java.nio.file.Path;

/** Stored records are not what was written. */
public final class CorruptLogException extends IOException {
    private static final long serialVersionUID = 1;

    CorruptLogException(Path file, Landmark at, String fault) {
        super("%s is damaged at byte %d, offset %d: %s. Restore the file, or delete the records up to the damage."
                .formatted(file, at.position(), at.offset(), fault));
    }
}
