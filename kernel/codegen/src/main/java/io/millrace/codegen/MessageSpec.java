package io.millrace.codegen;

import java.util.List;

/**
 * One checked spec.
 *
 * @param origin the file, for error messages
 * @param apiKey meaningful for requests and responses only
 * @param versions the valid and stable versions
 */
record MessageSpec(
        String origin,
        Kind kind,
        int apiKey,
        Versions versions,
        Versions flexibleVersions,
        Struct body,
        List<Struct> nestedStructs) {

    enum Kind {
        REQUEST("Request"),
        RESPONSE("Response"),
        HEADER(""),
        DATA("");

        private final String nameSuffix;

        Kind(String nameSuffix) {
            this.nameSuffix = nameSuffix;
        }

        String nameSuffix() {
            return nameSuffix;
        }

        boolean belongsToApi() {
            return this == REQUEST || this == RESPONSE;
        }
    }

    String name() {
        return body.name();
    }

    /** {@code ListOffsets} for both {@code ListOffsetsRequest} and {@code ListOffsetsResponse}. */
    String apiName() {
        return name().substring(0, name().length() - kind.nameSuffix().length());
    }
}
