package io.millrace.plugin.metadata.local;

import io.millrace.spi.metadata.Write;
import java.util.List;

/** The writes made at one revision. */
record Commit(long revision, List<Write> writes) {}
