package io.millrace.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.broker.log.StoragePaths;
import io.millrace.core.OneLine;
import io.millrace.core.StartupException;
import io.millrace.spi.disk.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's folder, locked against other nodes. It knows its format and whom it belongs to. */
final class DataFolder implements Closeable {
    private static final int FORMAT_VERSION = 1;
    private static final String IDENTITY_FILE = "node.properties";

    private final Disk disk;
    private final Path path;
    private final int nodeId;
    private final Closeable lock;
    private @Nullable String clusterId;

    private DataFolder(Disk disk, Path path, int nodeId, Closeable lock) {
        this.disk = disk;
        this.path = path;
        this.nodeId = nodeId;
        this.lock = lock;
    }

    static DataFolder open(Disk disk, Path path, int nodeId) {
        try {
            checkIdentity(disk, path, nodeId); // Before the lock, whose file would already be a change.
            if (!disk.exists(path.resolve(IDENTITY_FILE))) {
                disk.createFoldersDurably(path);
            }
            Closeable lock = disk.tryLock(path.resolve("lock"))
                    .orElseThrow(() -> new StartupException(
                            path + " is in use by another node. Stop that one, or choose another --data-dir."));
            var folder = new DataFolder(disk, path, nodeId, lock);
            try {
                folder.clusterId = checkIdentity(disk, path, nodeId);
                folder.writeIdentityIfNew();
                return folder;
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot use %s as the data folder: %s. Fix that, or choose another --data-dir."
                            .formatted(path, OneLine.describe(e)),
                    e);
        }
    }

    /** Returns the id of the folder's cluster, if it has joined one. */
    private static @Nullable String checkIdentity(Disk disk, Path path, int nodeId) throws IOException {
        Path file = path.resolve(IDENTITY_FILE);
        if (!disk.exists(file)) {
            requireUnused(disk, path);
            return null;
        }
        var identity = new Properties();
        identity.load(new StringReader(UTF_8.decode(disk.readAll(file)).toString()));
        int version = number(identity, "format.version", file);
        if (version > FORMAT_VERSION) {
            throw new StartupException(
                    "%s has format version %d, but this release reads up to %d. Nothing was changed. Run a newer Millrace."
                            .formatted(path, version, FORMAT_VERSION));
        }
        int owner = number(identity, "node.id", file);
        if (owner != nodeId) {
            throw new StartupException("%s belongs to node %d, but node.id is %d. Change node.id or --data-dir."
                    .formatted(path, owner, nodeId));
        }
        return identity.getProperty("cluster.id");
    }

    private static void requireUnused(Disk disk, Path path) {
        if (disk.exists(path.resolve("meta.properties"))) {
            throw new StartupException(
                    path + " is a folder of Apache Kafka's, which Millrace cannot read. Choose another --data-dir.");
        }
        Stream.concat(new StoragePaths(path).all().stream(), Stream.of(metadataFolder(path)))
                .filter(disk::exists)
                .findFirst()
                .ifPresent(found -> {
                    throw new StartupException("%s exists, but %s does not. Restore it, or choose another --data-dir."
                            .formatted(found, path.resolve(IDENTITY_FILE)));
                });
    }

    private static int number(Properties identity, String key, Path file) {
        try {
            return Integer.parseInt(identity.getProperty(key, "").strip());
        } catch (NumberFormatException e) {
            throw new StartupException("%s is damaged: it has no valid %s. Restore it.".formatted(file, key), e);
        }
    }

    private static Path metadataFolder(Path path) {
        return path.resolve("metadata");
    }

    Path path() {
        return path;
    }

    Path metadataFolder() {
        return metadataFolder(path);
    }

    Optional<String> clusterId() {
        return Optional.ofNullable(clusterId);
    }

    /** From now on, the folder is refused by any other cluster. */
    void join(String cluster) throws IOException {
        if (clusterId == null) {
            clusterId = cluster;
            writeIdentity();
        }
    }

    private void writeIdentityIfNew() throws IOException {
        if (clusterId == null) {
            writeIdentity();
        }
    }

    private void writeIdentity() throws IOException {
        String text = "format.version=" + FORMAT_VERSION + "\nnode.id=" + nodeId + "\n"
                + (clusterId == null ? "" : "cluster.id=" + clusterId + "\n");
        disk.replaceDurably(path.resolve(IDENTITY_FILE), UTF_8.encode(text));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
