package io.millrace.plugin.metadata.local;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * The file of commits. A commit is synced, and then a mark of the file's new end is synced. The second sync is what
 * tells a torn tail from damage, even to the very last commit. Guarded by the store's lock.
 */
final class CommitFile implements Closeable {
    static final String NAME = "metadata.log";
    /** Room that only commits that delete may use up, so that a full disk can be freed by deleting a topic. */
    static final int RESERVE_BYTES = 16 * 1024;

    /** A write failed before it could count, so the file is as good as it was. After any other failure, it is not. */
    static final class HarmlessFailure extends IOException {
        private static final long serialVersionUID = 1;

        HarmlessFailure(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Disk disk;
    private final Path folder;
    private DiskFile file;
    private long end;

    private CommitFile(Disk disk, Path folder, long end) throws IOException {
        this.disk = disk;
        this.folder = folder;
        this.end = end;
        this.file = disk.open(path(), Disk.Mode.EXISTING);
    }

    /** Opens or creates the file, and replays its commits. */
    static CommitFile open(Disk disk, Path folder, Consumer<Commit> replay) throws IOException {
        Path path = folder.resolve(NAME);
        if (!disk.exists(path)) {
            ByteBuffer empty = FileFormat.encodeFile(List.of());
            try {
                disk.createFoldersDurably(folder);
                disk.replaceDurably(path, empty);
            } catch (IOException e) {
                throw new IOException(cannotWrite(path, e), e);
            }
            return new CommitFile(disk, folder, FileFormat.COMMITS_AT);
        }
        var opened = new CommitFile(disk, folder, FileFormat.decodeFile(path, disk.readAll(path), replay));
        try {
            opened.settle();
            return opened;
        } catch (IOException e) {
            opened.close();
            throw new IOException(cannotWrite(path, e), e);
        }
    }

    static String cannotWrite(Path path, IOException cause) {
        return "Cannot write %s: %s. Check the disk and its free space.".formatted(path, cause.getMessage());
    }

    Path path() {
        return folder.resolve(NAME);
    }

    long commitBytes() {
        return end - FileFormat.COMMITS_AT;
    }

    void append(Commit commit) throws IOException {
        ByteBuffer frame = FileFormat.encodeCommit(commit);
        long newEnd = end + frame.remaining();
        try {
            if (commit.writes().stream().allMatch(write -> write.value() != null)) {
                reserveAfter(file, newEnd);
            }
            file.write(frame, end);
        } catch (IOException e) {
            throw new HarmlessFailure(e);
        }
        file.sync();
        markEnd(newEnd);
    }

    /** Swaps the file, in one step, for one that holds only these commits. */
    void replaceWith(List<Commit> commits) throws IOException {
        ByteBuffer contents = FileFormat.encodeFile(commits);
        long newEnd = contents.remaining();
        try (DiskFile draft = disk.open(draftPath(), Disk.Mode.CREATE)) {
            draft.write(contents, 0);
            reserveAfter(draft, newEnd);
            draft.sync();
        } catch (SyncFailedException e) {
            throw e;
        } catch (IOException e) {
            disk.delete(draftPath());
            throw new HarmlessFailure(e);
        }
        file.close();
        disk.rename(draftPath(), path());
        disk.syncFolder(folder);
        file = disk.open(path(), Disk.Mode.EXISTING);
        end = newEnd;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** The last process may have died before its mark or rename was synced, and we are about to show what they say. */
    private void settle() throws IOException {
        disk.delete(draftPath());
        disk.syncFolder(folder);
        markEnd(end);
    }

    private static void reserveAfter(DiskFile target, long end) throws IOException {
        long size = target.size();
        if (size < end + RESERVE_BYTES) {
            target.write(ByteBuffer.allocate(Math.toIntExact(end + RESERVE_BYTES - size)), size);
        }
    }

    private void markEnd(long newEnd) throws IOException {
        for (int at : FileFormat.END_MARKS_AT) {
            file.write(FileFormat.encodeEndMark(newEnd), at);
        }
        file.sync();
        end = newEnd;
    }

    private Path draftPath() {
        return folder.resolve(NAME + ".new");
    }
}
