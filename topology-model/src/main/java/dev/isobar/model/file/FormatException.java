package dev.isobar.model.file;

import java.io.IOException;
import java.nio.file.Path;

/** A topology file that cannot be read. Its message has the form {@code file:line: reason}. */
public final class FormatException extends IOException {
    private static final long serialVersionUID = 1;

    private final int line;
    private final String reason;

    public FormatException(Path file, int line, String reason) {
        super(file + ":" + line + ": " + reason);
        this.line = line;
        this.reason = reason;
    }

    /** Counted from 1. */
    public int line() {
        return line;
    }

    public String reason() {
        return reason;
    }
}
