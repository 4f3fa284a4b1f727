/** The one way that Millrace reaches files, so that tests can cut the power, fill the disk or fail a sync. */
@NullMarked
package io.millrace.spi.disk;

import org.jspecify.annotations.NullMarked;
