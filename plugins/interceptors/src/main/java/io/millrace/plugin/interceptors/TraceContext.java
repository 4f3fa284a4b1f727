package io.millrace.plugin.interceptors;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.millrace.spi.record.Header;
import io.millrace.spi.record.Headers;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a distributed trace, as W3C Trace Context defines it. Immutable. */
public final class TraceContext {
    private static final String TRACEPARENT = "traceparent";
    private static final String TRACESTATE = "tracestate";
    private static final int SAMPLED = 1;
    private static final Pattern PARENT = Pattern.compile(
            "[ \t]*+(?!ff)(?<version>[0-9a-f]{2})"
                    + "-(?!0{32})(?<trace>[0-9a-f]{32})-(?!0{16})(?<parent>[0-9a-f]{16})-(?<flags>[0-9a-f]{2})(?<more>-.*+)?[ \t]*+");
    private static final ThreadLocal<@Nullable TraceContext> CURRENT = new ThreadLocal<>();

    /** Closing it, on the thread that opened it, restores the context that was current before. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    private final String traceId;
    private final String parentId;
    private final int flags;
    private final String tracestate;

    private TraceContext(String traceId, String parentId, int flags, String tracestate) {
        this.traceId = traceId;
        this.parentId = parentId;
        this.flags = flags;
        this.tracestate = tracestate;
    }

    /** Begins a trace with random ids. */
    public static TraceContext start(boolean isSampled) {
        return new TraceContext(randomId() + randomId(), randomId(), isSampled ? SAMPLED : 0, "");
    }

    /** Empty if {@code traceparent} is invalid. An invalid {@code tracestate} is only left out. */
    public static Optional<TraceContext> parse(@Nullable String traceparent, @Nullable String tracestate) {
        Matcher parts = PARENT.matcher(traceparent == null ? "" : traceparent);
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean isLaterVersion = !parts.group("version").equals("00");
        if (!isLaterVersion && parts.group("more") != null) {
            return Optional.empty();
        }
        int flags = HexFormat.fromHexDigits(parts.group("flags"));
        return Optional.of(new TraceContext(
                parts.group("trace"),
                parts.group("parent"),
                isLaterVersion ? flags & SAMPLED : flags,
                tracestate == null ? "" : TraceState.normalize(tracestate)));
    }

    /** Reads the last {@code traceparent} and every {@code tracestate}, in any letter case. */
    public static Optional<TraceContext> of(Headers headers) {
        String traceparent = null;
        List<String> states = new ArrayList<>();
        for (Header header : headers) {
            if (header.key().equalsIgnoreCase(TRACEPARENT)) {
                traceparent = textOf(header);
            } else if (header.key().equalsIgnoreCase(TRACESTATE)) {
                states.add(textOf(header));
            }
        }
        return traceparent == null ? Optional.empty() : parse(traceparent, String.join(",", states));
    }

    public static Optional<TraceContext> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    /** Makes the records that this thread sends part of this trace, until the result is closed. */
    public Scope makeCurrent() {
        TraceContext previous = CURRENT.get();
        CURRENT.set(this);
        return () -> CURRENT.set(previous);
    }

    public String traceId() {
        return traceId;
    }

    public String parentId() {
        return parentId;
    }

    public boolean isSampled() {
        return (flags & SAMPLED) != 0;
    }

    public String traceparent() {
        return "00-" + traceId + "-" + parentId + "-" + HexFormat.of().toHexDigits((byte) flags);
    }

    /** Empty if there is none. */
    public String tracestate() {
        return tracestate;
    }

    /** Replaces whatever trace headers there are. */
    void writeTo(Headers headers) {
        Header[] before = headers.toArray();
        headers.clear();
        for (Header header : before) {
            if (!header.key().equalsIgnoreCase(TRACEPARENT) && !header.key().equalsIgnoreCase(TRACESTATE)) {
                headers.add(header);
            }
        }
        headers.add(TRACEPARENT, traceparent().getBytes(US_ASCII));
        if (!tracestate.isEmpty()) {
            headers.add(TRACESTATE, tracestate.getBytes(US_ASCII));
        }
    }

    @Override
    public String toString() {
        return traceparent();
    }

    private static String textOf(Header header) {
        byte[] value = header.value();
        return value == null ? "" : new String(value, US_ASCII);
    }

    private static String randomId() {
        long id;
        do {
            id = ThreadLocalRandom.current().nextLong();
        } while (id == 0);
        return HexFormat.of().toHexDigits(id);
    }
}
