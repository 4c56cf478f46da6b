package dev.isobar.cluster.doctor;

import dev.isobar.cluster.reading.Counts;

/** A component's counts since its executors started, or what they grew by. What is not known is 0. */
record Totals(long emitted, long executed, long acked, long failed) {
    static final Totals ZERO = new Totals(0, 0, 0, 0);

    static Totals of(Counts counts) {
        return new Totals(
                counts.emitted().orElse(0),
                counts.executed().orElse(0),
                counts.acked().orElse(0),
                counts.failed().orElse(0));
    }

    Totals minus(Totals earlier) {
        return new Totals(
                emitted - earlier.emitted, executed - earlier.executed, acked - earlier.acked, failed - earlier.failed);
    }

    /** The tuples that a bolt has taken, and neither acked nor failed. */
    long unanswered() {
        return executed - acked - failed;
    }
}
