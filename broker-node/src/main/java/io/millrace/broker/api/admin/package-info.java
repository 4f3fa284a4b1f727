/** The APIs that describe and change the cluster, its topics and their settings. */
@NullMarked
package io.millrace.broker.api.admin;

import org.jspecify.annotations.NullMarked;
