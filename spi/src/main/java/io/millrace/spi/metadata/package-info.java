/** The store in which nodes agree on topics, leaders and the controller. */
@NullMarked
package io.millrace.spi.metadata;

import org.jspecify.annotations.NullMarked;
