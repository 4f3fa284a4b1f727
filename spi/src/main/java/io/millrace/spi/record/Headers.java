package io.millrace.spi.record;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's headers, in order. A key may occur more than once. Not thread-safe. */
public final class Headers implements Iterable<Header> {
    private static final Headers NONE = new Headers(List.of(), true);

    private final List<Header> entries;
    private final boolean readOnly;

    public Headers() {
        this(new ArrayList<>(), false);
    }

    public Headers(Iterable<Header> headers) {
        this();
        headers.forEach(this::add);
    }

    private Headers(List<Header> entries, boolean readOnly) {
        this.entries = entries;
        this.readOnly = readOnly;
    }

    /** The one empty instance that cannot be changed, and that any thread may use. */
    public static Headers none() {
        return NONE;
    }

    public Headers add(String key, byte @Nullable [] value) {
        return add(new Header(key, value));
    }

    public Headers add(Header header) {
        writable().add(requireNonNull(header, "header"));
        return this;
    }

    /** Removes every header with this key. */
    public Headers remove(String key) {
        writable().removeIf(header -> header.key().equals(key));
        return this;
    }

    public void clear() {
        writable().clear();
    }

    public @Nullable Header lastHeader(String key) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).key().equals(key)) {
                return entries.get(i);
            }
        }
        return null;
    }

    /** Those with this key, in order. */
    public Iterable<Header> headers(String key) {
        return entries.stream().filter(header -> header.key().equals(key)).toList();
    }

    public Header get(int index) {
        return entries.get(index);
    }

    public int size() {
        return entries.size();
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public Header[] toArray() {
        return entries.toArray(new Header[0]);
    }

    @Override
    public Iterator<Header> iterator() {
        return entries.iterator();
    }

    private List<Header> writable() {
        if (readOnly) {
            throw new IllegalStateException("These headers are read-only. Change those of record.headers() instead.");
        }
        return entries;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Headers headers && entries.equals(headers.entries);
    }

    @Override
    public int hashCode() {
        return entries.hashCode();
    }

    @Override
    public String toString() {
        return entries.toString();
    }
}
