package io.millrace.broker.log;

import io.millrace.broker.log.segment.Segment;
import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Clears leftovers from a log's folder. Files that Millrace did not name, such as an operator's copies, stay. */
final class LogFolders {
    private static final Pattern SEGMENT_FILE = Pattern.compile("\\d{20}(\\.\\d+)?\\.(log|index)");

    private LogFolders() {}

    static void keepOnly(Disk disk, Path folder, List<Segment> segments) throws IOException {
        Set<Path> kept = new HashSet<>();
        segments.forEach(segment -> kept.addAll(segment.paths()));
        for (Path file : disk.list(folder)) {
            if (!kept.contains(file)
                    && SEGMENT_FILE.matcher(file.getFileName().toString()).matches()) {
                disk.delete(file);
            }
        }
    }

    static void deleteIfUnused(Disk disk, Path folder) throws IOException {
        if (disk.exists(folder)) {
            keepOnly(disk, folder, List.of());
            if (disk.list(folder).isEmpty()) {
                disk.delete(folder);
            }
        }
    }
}
