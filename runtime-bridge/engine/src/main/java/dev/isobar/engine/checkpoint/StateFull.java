package dev.isobar.engine.checkpoint;

import java.util.Locale;

/** The error that a task reports while it holds its source back because its state has reached its memory budget. */
final class StateFull extends Exception {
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
