/** Contract tests for each extension point, and a disk that can lose power. */
@NullMarked
package io.millrace.testkit;

import org.jspecify.annotations.NullMarked;
