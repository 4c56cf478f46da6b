package dev.isobar.components.file;

import java.io.IOException;

/** A file cannot be read for what it holds, so that trying again would not help. */
public final class BadFileException extends IOException {
    private static final long serialVersionUID = 1;

    public BadFileException(String message) {
        super(message);
    }
}
