package io.millrace.codegen;

import java.util.Comparator;
import java.util.List;

/** The fields of a message, or of a structure inside one. */
record Struct(String name, List<Field> fields) {
    List<Field> untaggedFields() {
        return fields.stream().filter(field -> !field.isTagged()).toList();
    }

    /** In the order that the wire requires. */
    List<Field> taggedFields() {
        return fields.stream()
                .filter(Field::isTagged)
                .sorted(Comparator.comparingInt(Field::tag))
                .toList();
    }
}
