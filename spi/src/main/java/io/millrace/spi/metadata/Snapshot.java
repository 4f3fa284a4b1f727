package io.millrace.spi.metadata;

import java.util.List;

/**
 * Keys as they stood at one revision. Immutable.
 *
 * @param revision that of the latest commit included, whichever keys it wrote
 * @param entries sorted by key
 */
public record Snapshot(long revision, List<Entry> entries) {
    public Snapshot {
        entries = List.copyOf(entries);
    }
}
