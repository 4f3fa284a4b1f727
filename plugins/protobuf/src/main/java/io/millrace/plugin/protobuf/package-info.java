/** Protocol Buffers, for generated message classes. */
@NullMarked
package io.millrace.plugin.protobuf;

import org.jspecify.annotations.NullMarked;
