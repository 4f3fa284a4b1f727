package io.millrace.acceptance.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/** Marks a test that the Maven profile {@code kafka} leaves out. */
@Tag("millrace")
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface MillraceOnly {
    /** Why Apache Kafka cannot pass the test. */
    String value();
}
