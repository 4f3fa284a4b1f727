package io.millrace.codegen;

/** A spec that cannot be turned into code. The message starts with the file and the place in it. */
final class SpecException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SpecException(String place, String problem) {
        super(place + ": " + problem);
    }
}
