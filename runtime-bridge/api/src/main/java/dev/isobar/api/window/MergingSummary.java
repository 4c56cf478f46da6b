package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import java.util.List;

/** A summary whose panes can be merged, as sessions need when a row bridges two of them. */
public interface MergingSummary extends Summary {
    /**
     * Adds what the {@code others} hold to a pane, in a time that does not depend on that pane's size. If it throws, it must
     * leave all of them unchanged.
     */
    void merge(Pane into, List<Pane> others) throws BadValueException;
}
