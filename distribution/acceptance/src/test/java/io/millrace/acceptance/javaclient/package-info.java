/** The broker as the current stock Java client sees it. */
@NullMarked
package io.millrace.acceptance.javaclient;

import org.jspecify.annotations.NullMarked;
