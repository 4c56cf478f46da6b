package dev.isobar.components.step;

import org.jspecify.annotations.Nullable;

/** Rejects a record for a reason that the user can act on. Its message is shown as it is. */
public final class BadValueException extends Exception {
    private static final long serialVersionUID = 1;

    public BadValueException(String reason) {
        this(reason, null);
    }

    public BadValueException(String reason, @Nullable Throwable cause) {
        super(reason, cause, false, false);
    }

    /** The message of one of these, or the class and message of any other failure. */
    public static String reason(Throwable failure) {
        return failure instanceof BadValueException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
