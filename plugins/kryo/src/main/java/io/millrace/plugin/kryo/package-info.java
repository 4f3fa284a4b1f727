/** A compact binary format for Java objects, through Kryo. */
@NullMarked
package io.millrace.plugin.kryo;

import org.jspecify.annotations.NullMarked;
