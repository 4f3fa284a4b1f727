/** The metadata store of a single node: one checksummed file. */
@NullMarked
package io.millrace.plugin.metadata.local;

import org.jspecify.annotations.NullMarked;
