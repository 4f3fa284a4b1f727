/** JSON for objects, through Jackson. */
@NullMarked
package io.millrace.plugin.json;

import org.jspecify.annotations.NullMarked;
