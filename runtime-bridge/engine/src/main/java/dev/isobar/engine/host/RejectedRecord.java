package dev.isobar.engine.host;

import org.jspecify.annotations.Nullable;

/** How a rejected record is reported to Storm. The first line of its message is {@code source:line: reason}. */
public final class RejectedRecord extends Exception {
    private static final long serialVersionUID = 1;

    RejectedRecord(String message, @Nullable Throwable cause) {
        super(message, cause, true, false);
    }
}
