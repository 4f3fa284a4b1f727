/** What the acceptance tests share: the broker under test, a raw connection, and requests and batches to send. */
@NullMarked
package io.millrace.acceptance.support;

import org.jspecify.annotations.NullMarked;
