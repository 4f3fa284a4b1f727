package io.millrace.protocol.record;

import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.util.Deque;
import java.util.Locale;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** How the records of a batch are compressed. A codec's library is loaded when that codec is first used. */
public enum Compression {
    NONE(0),
    GZIP(1),
    SNAPPY(2),
    LZ4(3),
    ZSTD(4);

    private static final Compression[] BY_ID = values();

    private final int id;

    /** Never more than were once in use together. Sharing them spares each cursor and builder a {@code close}. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final Deque<Codec> idleCodecs = new ConcurrentLinkedDeque<>();

    Compression(int id) {
        this.id = id;
    }

    static @Nullable Compression byId(int id) {
        return id < BY_ID.length ? BY_ID[id] : null;
    }

    int id() {
        return id;
    }

    /** Throws {@link ApiException} if the source is damaged, or inflates past the limit of {@code out}. */
    void inflate(Scratch source, Scratch out) {
        Codec codec = borrowCodec();
        try {
            codec.inflate(source.contents(), out);
        } catch (IOException e) {
            throw damaged(e.getMessage());
        } catch (BufferUnderflowException e) {
            throw damaged("a length reaches past its end");
        } finally {
            idleCodecs.push(codec);
        }
    }

    void deflate(Scratch source, Scratch out) {
        if (this == NONE) {
            out.write(source.array(), 0, source.size());
            return;
        }
        Codec codec = borrowCodec();
        try {
            codec.deflate(source.array(), source.size(), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            idleCodecs.push(codec);
        }
    }

    private Codec borrowCodec() {
        Codec idle = idleCodecs.poll();
        return idle != null ? idle : newCodec();
    }

    private Codec newCodec() {
        return switch (this) {
            case GZIP -> new GzipCodec();
            case SNAPPY -> new SnappyCodec();
            case LZ4 -> new Lz4Codec();
            case ZSTD -> new ZstdCodec();
            case NONE -> throw new IllegalStateException("Uncompressed records need no codec.");
        };
    }

    /** Not CORRUPT_MESSAGE, which clients retry: the checksum has shown that these are the bytes that were sent. */
    private ApiException damaged(@Nullable String cause) {
        return new ApiException(
                ErrorCode.INVALID_RECORD,
                "The batch's %s data is invalid: %s.".formatted(name().toLowerCase(Locale.ROOT), cause));
    }
}
