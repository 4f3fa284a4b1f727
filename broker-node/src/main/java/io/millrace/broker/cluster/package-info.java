/** What every node knows of the cluster, and how it asks the controller for a change. */
@NullMarked
package io.millrace.broker.cluster;

import org.jspecify.annotations.NullMarked;
