/** Finds plugins on the class path and in isolated folders, and selects their extensions by name. */
@NullMarked
package io.millrace.core.plugin;

import org.jspecify.annotations.NullMarked;
