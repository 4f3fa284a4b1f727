/** The built-in retention and compaction policies. */
@NullMarked
package io.millrace.plugin.cleanup;

import org.jspecify.annotations.NullMarked;
