package dev.isobar.cluster.history;

import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;

/** A period of one history, with no more detail than a timeline can draw. Both lists are oldest first. */
public record HistorySummary(Instant from, Instant to, List<Point> points, List<HistoryEvent> events) {
    /**
     * The moments of one time slice, aggregated.
     *
     * @param flow the records that the spouts emitted per second; unknown where Storm counted bundles
     * @param troubled whether tuples failed, or a worker was down
     * @param resumes whether a run or a watch began here, so that nothing is known of the time before
     */
    public record Point(Instant at, OptionalDouble flow, boolean troubled, boolean resumes) {}
}
