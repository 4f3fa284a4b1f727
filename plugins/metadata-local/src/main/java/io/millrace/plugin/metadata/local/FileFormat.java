package io.millrace.plugin.metadata.local;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.spi.disk.Disk;
import io.millrace.spi.metadata.Write;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The bytes of the store's file, as {@code docs/metadata.md} lays them out. */
final class FileFormat {
    static final int VERSION = 1;
    static final int VERSION_AT = 8;
    /** Two copies, each in a block of its own and apart from the commits, so that a torn write spoils only one. */
    static final List<Integer> END_MARKS_AT = List.of(16, Disk.BLOCK_BYTES);

    static final int COMMITS_AT = 2 * Disk.BLOCK_BYTES;

    private static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;
    static final int COMMIT_OVERHEAD_BYTES = FRAME_HEADER_BYTES + Long.BYTES;

    private static final long MAGIC = 0x4d494c4c4d455441L; // "MILLMETA"
    private static final int DELETED = -1;

    private FileFormat() {}

    static int sizeOf(String key, @Nullable ByteBuffer value) {
        return Byte.BYTES + key.length() + Integer.BYTES + (value == null ? 0 : value.remaining());
    }

    static ByteBuffer encodeFile(List<Commit> commits) {
        List<ByteBuffer> frames = commits.stream().map(FileFormat::encodeCommit).toList();
        int end = COMMITS_AT + frames.stream().mapToInt(ByteBuffer::remaining).sum();
        ByteBuffer file = ByteBuffer.allocate(end).putLong(MAGIC).putInt(VERSION);
        END_MARKS_AT.forEach(at -> file.position(at).put(encodeEndMark(end)));
        file.position(COMMITS_AT);
        frames.forEach(file::put);
        return file.flip();
    }

    /** Says where the committed part of the file ends. */
    static ByteBuffer encodeEndMark(long end) {
        return seal(newFrame(Long.BYTES).putLong(end));
    }

    static ByteBuffer encodeCommit(Commit commit) {
        int writesBytes = 0;
        for (Write write : commit.writes()) {
            writesBytes += sizeOf(write.key(), write.value());
        }
        ByteBuffer frame = newFrame(Long.BYTES + writesBytes).putLong(commit.revision());
        for (Write write : commit.writes()) {
            frame.put((byte) write.key().length()).put(write.key().getBytes(US_ASCII));
            ByteBuffer value = write.value();
            if (value == null) {
                frame.putInt(DELETED);
            } else {
                frame.putInt(value.remaining()).put(value);
            }
        }
        return seal(frame);
    }

    /**
     * Replays the committed part of a file. Whatever follows it was never acknowledged, and is not looked at.
     *
     * @return where the committed part ends
     */
    static int decodeFile(Path path, ByteBuffer file, Consumer<Commit> replay) throws IOException {
        int end = committedEnd(path, file);
        file.limit(end);
        for (int at = COMMITS_AT; at < end; ) {
            ByteBuffer body = bodyAt(file, at);
            if (body == null) {
                throw damaged(path, "the commit at byte %d fails its checksum".formatted(at));
            }
            at += FRAME_HEADER_BYTES + body.remaining();
            replay.accept(decodeCommit(body));
        }
        return end;
    }

    private static int committedEnd(Path path, ByteBuffer file) throws IOException {
        if (file.limit() < VERSION_AT + Integer.BYTES || file.getLong(0) != MAGIC) {
            throw damaged(path, "it does not start as a metadata file does");
        }
        int version = file.getInt(VERSION_AT);
        if (version > VERSION) {
            throw new IOException(("%s has format version %d, but this Millrace reads only up to version %d."
                            + " Nothing was changed. Start the newer Millrace that wrote it.")
                    .formatted(path, version, VERSION));
        }
        long end = 0;
        for (int at : END_MARKS_AT) {
            ByteBuffer mark = bodyAt(file, at);
            end = mark == null ? end : Math.max(end, mark.getLong());
        }
        if (version != VERSION || end < COMMITS_AT) {
            throw damaged(path, "its header is unreadable");
        }
        if (end > file.limit()) {
            throw damaged(path, "it has %d bytes, but %d were committed".formatted(file.limit(), end));
        }
        return (int) end;
    }

    private static Commit decodeCommit(ByteBuffer body) {
        long revision = body.getLong();
        List<Write> writes = new ArrayList<>();
        while (body.hasRemaining()) {
            byte[] key = new byte[Byte.toUnsignedInt(body.get())];
            int valueBytes = body.get(key).getInt();
            ByteBuffer value = valueBytes == DELETED ? null : body.slice(body.position(), valueBytes);
            body.position(body.position() + Math.max(0, valueBytes));
            writes.add(new Write(new String(key, US_ASCII), value));
        }
        return new Commit(revision, writes);
    }

    private static ByteBuffer newFrame(int bodyBytes) {
        return ByteBuffer.allocate(FRAME_HEADER_BYTES + bodyBytes).putInt(0).putInt(bodyBytes);
    }

    private static ByteBuffer seal(ByteBuffer frame) {
        return frame.flip().putInt(0, checksumOf(frame));
    }

    /** The body of the frame at a position, or null if that is not a whole, intact frame. */
    private static @Nullable ByteBuffer bodyAt(ByteBuffer file, int at) {
        int maxBodyBytes = file.limit() - at - FRAME_HEADER_BYTES;
        int bodyBytes = maxBodyBytes < 0 ? 0 : file.getInt(at + Integer.BYTES);
        if (bodyBytes < Long.BYTES || bodyBytes > maxBodyBytes) {
            return null;
        }
        ByteBuffer frame = file.slice(at, FRAME_HEADER_BYTES + bodyBytes);
        return frame.getInt(0) == checksumOf(frame) ? frame.position(FRAME_HEADER_BYTES) : null;
    }

    private static int checksumOf(ByteBuffer frame) {
        var checksum = new CRC32C();
        checksum.update(frame.duplicate().position(Integer.BYTES));
        return (int) checksum.getValue();
    }

    private static IOException damaged(Path path, String cause) {
        return new IOException("%s is damaged: %s. Nothing was changed. Restore the data folder from a backup."
                .formatted(path, cause));
    }
}
