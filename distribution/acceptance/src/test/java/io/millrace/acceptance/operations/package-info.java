/** The broker as an operator sees it: starting, stopping, crashing, plugins and full disks. */
@NullMarked
package io.millrace.acceptance.operations;

import org.jspecify.annotations.NullMarked;
