/** The elected node that makes every change to the cluster's metadata. */
@NullMarked
package io.millrace.broker.controller;

import org.jspecify.annotations.NullMarked;
