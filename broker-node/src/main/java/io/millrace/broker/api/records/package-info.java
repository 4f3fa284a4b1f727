/** The APIs that write, find and delete records. */
@NullMarked
package io.millrace.broker.api.records;

import org.jspecify.annotations.NullMarked;
