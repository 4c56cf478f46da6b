package dev.isobar.workflows.interaction;

import java.io.IOException;

/** How a workflow asks before it stops anything. */
public interface Confirmation {
    /** For a caller that has already asked in a dialog of its own. */
    Confirmation GIVEN = question -> true;

    boolean to(String question) throws IOException;
}
