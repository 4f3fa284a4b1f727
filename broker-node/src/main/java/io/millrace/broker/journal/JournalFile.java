package io.millrace.broker.journal;

import io.millrace.spi.disk.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One of the journal's files, named by its generation. */
record JournalFile(long generation, Path path) {
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})\\.journal");

    static JournalFile in(Path folder, long generation) {
        return new JournalFile(generation, folder.resolve(generation + ".journal"));
    }

    /** Oldest first. */
    static List<JournalFile> list(Disk disk, Path folder) throws IOException {
        var files = new ArrayList<JournalFile>();
        for (Path path : disk.list(folder)) {
            var name = NAME.matcher(path.getFileName().toString());
            if (name.matches()) {
                files.add(new JournalFile(Long.parseLong(name.group(1)), path));
            }
        }
        files.sort((a, b) -> Long.compare(a.generation, b.generation));
        return files;
    }
}
