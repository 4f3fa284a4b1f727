/** The handlers of the APIs for consumer groups and their offsets. */
@NullMarked
package io.millrace.broker.api.group;

import org.jspecify.annotations.NullMarked;
