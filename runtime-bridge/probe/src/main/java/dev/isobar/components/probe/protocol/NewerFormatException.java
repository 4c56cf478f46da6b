package dev.isobar.components.probe.protocol;

import java.io.IOException;

/** A plan or a report is in a format version that this Isobar does not know. */
public final class NewerFormatException extends IOException {
    NewerFormatException(Number version) {
        super("was written by a newer Isobar (format " + version + "). Update Isobar to read it.");
    }

    /** A sentence for the user. Takes its subject, such as "The topology's plan". */
    public String about(String subject) {
        return subject + " " + getMessage();
    }
}
