package dev.isobar.workflows.trace;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What is known of one record's way through a topology.
 *
 * @param origin names the record, such as {@code orders.csv:12}
 * @param stops each after the stop that it came from
 * @param notes sentences on what is not known, and why
 * @param results the sampled results of the windows that it went into, each a new record
 */
public record Story(String origin, List<StoryStop> stops, List<String> notes, List<Lead.Result> results) {
    /** How long after the first known stop the tuple reached this one. */
    public Optional<Duration> after(StoryStop stop) {
        Optional<Instant> start =
                stops.stream().flatMap(known -> known.at().stream()).findFirst();
        return stop.at().flatMap(at -> start.map(first -> Duration.between(first, at)));
    }
}
