/** Build time only: learns which classes a broker loads, so that they can be archived. */
@NullMarked
package io.millrace.standard;

import org.jspecify.annotations.NullMarked;
