package dev.isobar.engine.checkpoint;

import java.util.Locale;

/** How a task reports that it holds its source back for want of memory. */
final class StateFull extends Exception {
    private static final long serialVersionUID = 1;

    StateFull(long budget) {
        super(
                String.format(
                        Locale.ROOT,
                        "Its state is full at %,d MB, all that the worker's heap has left for it, so its source is held back and nothing is lost."
                                + " Redeploy with more memory for the workers, or with more tasks and workers",
                        budget >> 20),
                null,
                false,
                false);
    }
}
