package io.millrace.codegen;

import com.palantir.javapoet.CodeBlock;
import org.jspecify.annotations.Nullable;

/**
 * One field of a struct. Its version ranges are already narrowed to the message's valid versions.
 *
 * @param name the Java name
 * @param compactVersions where lengths are written as varints
 * @param tag {@link #UNTAGGED} for a field with a fixed place
 * @param statedDefault the spec's default as a Java expression; null if the type's own default applies
 */
record Field(
        String name,
        FieldType type,
        Versions versions,
        Versions nullableVersions,
        Versions compactVersions,
        int tag,
        @Nullable CodeBlock statedDefault) {
    static final int UNTAGGED = -1;

    boolean isTagged() {
        return tag != UNTAGGED;
    }

    boolean isNullable() {
        return !nullableVersions.isEmpty();
    }

    /** A tagged struct is nearly always absent, so it is allocated only when its getter is called. */
    boolean isLazy() {
        return isTagged() && !isNullable() && type instanceof FieldType.StructRef;
    }
}
