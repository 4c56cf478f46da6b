package dev.isobar.app.cli;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Turns an expected exception into a message for the user. */
final class FailureMessages {
    private FailureMessages() {}

    /** The JDK's file exceptions have only a path for a message, and the reason in their class. */
    static String describe(Exception failure) {
        if (failure instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        return failure instanceof NoSuchFileException missing
                ? missing.getFile() + ": there is no such file"
                : String.valueOf(failure.getMessage());
    }
}
