/** Partitioners: murmur2, round robin, CRC32 and consistent hash. */
@NullMarked
package io.millrace.plugin.partitioners;

import org.jspecify.annotations.NullMarked;
