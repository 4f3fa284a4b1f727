package io.millrace.broker.log;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Names a log by topic id, so that a topic made again under its old name never meets its old records. */
public record LogId(UUID topicId, int partition) {
    private static final Pattern FOLDER_NAME =
            Pattern.compile("([0-9a-f]{8}(?:-[0-9a-f]{4}){4}[0-9a-f]{8})_(\\d{1,9})");

    static Optional<LogId> ofFolderName(String name) {
        var parts = FOLDER_NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new LogId(UUID.fromString(parts.group(1)), Integer.parseInt(parts.group(2))))
                : Optional.empty();
    }

    String folderName() {
        return topicId + "_" + partition;
    }
}
