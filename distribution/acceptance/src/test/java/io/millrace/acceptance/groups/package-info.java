/** Consumer groups, through Apache Kafka's Java consumer and admin client. */
@NullMarked
package io.millrace.acceptance.groups;

import org.jspecify.annotations.NullMarked;
