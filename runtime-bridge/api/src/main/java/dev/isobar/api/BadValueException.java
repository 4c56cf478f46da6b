package dev.isobar.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Throw this to reject a record for a reason that the user can act on. The message is shown without a stack trace. */
@PublicApi
public final class BadValueException extends Exception {
    private static final long serialVersionUID = 1;
    private static final Pattern NULL_VARIABLE = Pattern.compile("because \"([^\"<.]+)\" is null");

    public BadValueException(String reason) {
        this(reason, null);
    }

    public BadValueException(String reason, @Nullable Throwable cause) {
        super(reason, cause, false, false);
    }

    /** The reason for rejecting a record whose field of this name is null where a value is needed. */
    public static String noValue(String name) {
        return "%1$s has no value here. Test %1$s != null before using it".formatted(name);
    }

    /**
     * Describes a failure for a dead letter. A {@code BadValueException} gives its message, a {@link NullPointerException}
     * names the variable that was null, and any other failure gives its class and message.
     */
    public static String reason(Throwable failure) {
        Matcher variable = NULL_VARIABLE.matcher(String.valueOf(failure.getMessage()));
        if (failure instanceof NullPointerException && variable.find()) {
            return noValue(variable.group(1));
        }
        return failure instanceof BadValueException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
