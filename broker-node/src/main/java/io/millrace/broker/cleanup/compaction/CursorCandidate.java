package io.millrace.broker.cleanup.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.protocol.record.RecordCursor;
import io.millrace.spi.cleanup.CompactionPolicy;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a policy the record under a cursor, in a way that lets it change nothing. */
final class CursorCandidate implements CompactionPolicy.Candidate {
    private final RecordCursor cursor;
    private String lastName = "";
    private ByteBuffer lastNameBytes = ByteBuffer.allocate(0);

    CursorCandidate(RecordCursor cursor) {
        this.cursor = cursor;
    }

    @Override
    public long offset() {
        return cursor.offset();
    }

    @Override
    public long timestamp() {
        return cursor.timestamp();
    }

    @Override
    public ByteBuffer key() {
        return Objects.requireNonNull(readOnly(cursor.key()));
    }

    @Override
    public @Nullable ByteBuffer value() {
        return readOnly(cursor.value());
    }

    @Override
    public @Nullable ByteBuffer lastHeader(String name) {
        if (!name.equals(lastName)) {
            lastName = name;
            lastNameBytes = UTF_8.encode(name);
        }
        ByteBuffer found = null;
        for (cursor.rewindHeaders(); cursor.nextHeader(); ) {
            if (cursor.headerKey().equals(lastNameBytes)) {
                found = readOnly(cursor.headerValue());
            }
        }
        return found;
    }

    private static @Nullable ByteBuffer readOnly(@Nullable ByteBuffer bytes) {
        return bytes == null ? null : bytes.slice().asReadOnlyBuffer();
    }
}
