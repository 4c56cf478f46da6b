package dev.isobar.app.cli;

import java.util.function.Supplier;

/** Arguments that parse but make no sense together. The exit status is 2. */
final class UsageException extends Exception {

    UsageException(String message) {
        super(message);
    }

    /** Calls {@code maker}, and turns its {@link IllegalArgumentException} into a usage error with the same message. */
    static <T> T ifRefused(Supplier<T> maker) throws UsageException {
        try {
            return maker.get();
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
