/** Hessian 2 for objects, through Hessian Lite. */
@NullMarked
package io.millrace.plugin.hessian;

import org.jspecify.annotations.NullMarked;
