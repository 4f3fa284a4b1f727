package io.millrace.benchmarks.rig;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Walks folders that a broker may be deleting at the same time, which {@link Files#walk} cannot. */
final class Folders {
    private Folders() {}

    /** A folder and all folders below it. */
    static Set<Path> within(Path root) {
        Set<Path> folders = new HashSet<>(Set.of(root));
        entries(root).stream().filter(Files::isDirectory).forEach(folder -> folders.addAll(within(folder)));
        return folders;
    }

    /** Whether a file lies anywhere below the root other than directly in one of the known folders. */
    static boolean hasFileOutside(Set<Path> known, Path root) {
        return entries(root).stream()
                .anyMatch(entry -> Files.isDirectory(entry) ? hasFileOutside(known, entry) : !known.contains(root));
    }

    static void delete(Path path) {
        entries(path).forEach(Folders::delete);
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty for a file, or for a folder that is gone. */
    private static List<Path> entries(Path folder) {
        File[] entries = folder.toFile().listFiles();
        return entries == null
                ? List.of()
                : Stream.of(entries).map(File::toPath).toList();
    }
}
