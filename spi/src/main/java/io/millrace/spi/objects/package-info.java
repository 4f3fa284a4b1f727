/** What serializers of objects share: limits, allowed classes, and how to take objects apart and rebuild them. */
@NullMarked
package io.millrace.spi.objects;

import org.jspecify.annotations.NullMarked;
