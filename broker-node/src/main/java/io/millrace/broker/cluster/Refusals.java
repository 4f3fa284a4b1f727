package io.millrace.broker.cluster;

import com.google.errorprone.annotations.FormatMethod;
import io.millrace.core.OneLine;
import io.millrace.protocol.ApiException;
import io.millrace.protocol.ErrorCode;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Words the answers to requests that cannot be carried out. */
public final class Refusals {
    private static final int MAX_QUOTED_LENGTH = 300;

    private Refusals() {}

    @FormatMethod
    public static ApiException refusal(ErrorCode error, String format, Object... arguments) {
        return new ApiException(error, String.format(Locale.ROOT, format, arguments));
    }

    /** A client's text, made fit for a message: on one line, and short enough for any version of the protocol. */
    public static String quote(String text) {
        String shortened = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return "'" + OneLine.escape(shortened) + "'";
    }

    /** Turns a refusal into a response. Any other failure stays one. */
    public static <T> CompletableFuture<T> recover(CompletableFuture<T> outcome, Function<ApiException, T> ifRefused) {
        return outcome.exceptionally(failure -> {
            if (causeOf(failure) instanceof ApiException refusal) {
                return ifRefused.apply(refusal);
            }
            throw new CompletionException(causeOf(failure));
        });
    }

    /** What a future failed with, without the wrapper that a later stage adds. */
    public static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}
