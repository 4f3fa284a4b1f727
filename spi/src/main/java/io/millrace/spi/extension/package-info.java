/** What all extension points share: a name to be chosen by, and settings. */
@NullMarked
package io.millrace.spi.extension;

import org.jspecify.annotations.NullMarked;
