/** What the controller does about each request, worked out with no clock, thread or I/O. */
@NullMarked
package io.millrace.broker.controller.decision;

import org.jspecify.annotations.NullMarked;
