package dev.isobar.app.cli;

/** Arguments that parse but make no sense together. The exit status is 2. */
final class UsageException extends Exception {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
