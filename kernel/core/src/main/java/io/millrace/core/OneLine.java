package io.millrace.core;

import io.millrace.spi.extension.PlainText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Turns text and failures into one line for a log or a terminal. */
public final class OneLine {
    private OneLine() {}

    /** See {@link PlainText#escape}. */
    public static String escape(String text) {
        return PlainText.escape(text);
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
