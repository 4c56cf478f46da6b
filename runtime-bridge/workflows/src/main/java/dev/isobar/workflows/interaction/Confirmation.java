package dev.isobar.workflows.interaction;

import java.io.IOException;

/** How a workflow asks before it stops anything. */
public interface Confirmation {
    /** For a front that has asked already, in a form of its own. */
    Confirmation GIVEN = question -> true;

    boolean to(String question) throws IOException;
}
