package io.millrace.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.HexFormat;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Turns text and failures into one line for a log or a terminal. */
public final class OneLine {
    private OneLine() {}

    /** Spells out line breaks and control characters, so that nobody's text can forge a line or steer a terminal. */
    public static String escape(String text) {
        StringBuilder line = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> line.append("\\n");
                case '\r' -> line.append("\\r");
                case '\t' -> line.append("\\t");
                default -> {
                    if (isInvisible(c)) {
                        line.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        line.append(c);
                    }
                }
            }
        }
        return line.toString();
    }

    /** What went wrong, with no wrappers, and with a class name only where the message would not make sense alone. */
    public static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && isWrapper(failure)) {
            return describe(cause);
        }
        String message = failure.getMessage();
        if (failure instanceof FileSystemException file && file.getReason() == null) {
            return escape(message + ": " + reason(file));
        }
        boolean speaksForItself = failure instanceof IOException || failure instanceof StartupException;
        return escape(speaksForItself && message != null ? message : failure.toString());
    }

    private static boolean isInvisible(char c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }

    private static boolean isWrapper(Throwable failure) {
        return failure instanceof CompletionException
                || failure instanceof ExecutionException
                || failure instanceof UncheckedIOException
                || failure instanceof ExceptionInInitializerError;
    }

    // The JDK gives these a path and no more.
    private static String reason(FileSystemException failure) {
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "File exists";
        } else if (failure instanceof NotDirectoryException) {
            return "Not a directory";
        }
        return failure.getClass().getSimpleName();
    }
}
