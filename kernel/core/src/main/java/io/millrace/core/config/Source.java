package io.millrace.core.config;

import java.util.Map;

/** The values from one place, by the names that they have there. */
record Source(Naming naming, Map<String, Value> values) {}
