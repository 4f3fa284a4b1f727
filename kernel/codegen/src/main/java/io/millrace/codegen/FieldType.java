package io.millrace.codegen;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a field holds. */
sealed interface FieldType {
    /** The type of the elements of an array, and otherwise this type. */
    default FieldType element() {
        return this;
    }

    default boolean canBeNull() {
        return true;
    }

    record ArrayOf(@Override FieldType element) implements FieldType {}

    record StructRef(String name) implements FieldType {}

    enum Scalar implements FieldType {
        BOOL,
        INT8,
        INT16,
        UINT16,
        INT32,
        INT64,
        FLOAT64,
        UUID,
        STRING,
        BYTES,
        RECORDS;

        static Optional<Scalar> named(String specName) {
            return Arrays.stream(values())
                    .filter(scalar -> scalar.specName().equals(specName))
                    .findFirst();
        }

        String specName() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** What follows {@code read} and {@code write} in the names of the wire methods. */
        String methodSuffix() {
            return name().charAt(0) + specName().substring(1);
        }

        boolean hasLengthPrefix() {
            return this == STRING || this == BYTES || this == RECORDS;
        }

        @Override
        public boolean canBeNull() {
            return hasLengthPrefix();
        }
    }
}
