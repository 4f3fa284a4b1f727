package io.millrace.protocol;

/** Stored data that a newer release wrote. Unlike damaged data, it must be left as it is. */
public final class NewerFormatException extends MalformedMessageException {
    private static final long serialVersionUID = 1L;

    NewerFormatException(short version, short highestVersion) {
        super(
                "The data has format version %d, but this release reads only up to %d. Run the newer Millrace that wrote it."
                        .formatted(version, highestVersion));
    }
}
