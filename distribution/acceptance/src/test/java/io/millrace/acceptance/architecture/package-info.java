/** The rules on which shipped code may depend on what. */
@NullMarked
package io.millrace.acceptance.architecture;

import org.jspecify.annotations.NullMarked;
