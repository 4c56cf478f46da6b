package dev.isobar.cluster.doctor;

import dev.isobar.cluster.live.LiveTopology;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How a topology performs over its last steady seconds.
 *
 * @param rate the tuples per second that its spouts see acked or, with no ackers, emit
 * @param latencyMs their mean complete latency
 * @param bolts in the order of the flow
 * @param age how long its youngest executor has run
 */
public record Measure(double rate, OptionalDouble latencyMs, List<Bolt> bolts, Duration age) {
    /** {@code busy} is the share of its time that the busiest executor works, where that is known. */
    public record Bolt(String id, int executors, double rate, OptionalDouble busy) {}

    static Measure of(Flow flow, LiveTopology latest) {
        double rate = flow.spouts().stream().mapToDouble(Stage::delivered).sum();
        double inFlight = flow.spouts().stream().mapToDouble(Stage::inFlight).sum();
        return new Measure(
                rate,
                inFlight > 0 ? OptionalDouble.of(1000 * inFlight / rate) : OptionalDouble.empty(),
                flow.bolts().stream()
                        .map(bolt -> new Bolt(
                                bolt.id(),
                                bolt.reading().executors(),
                                bolt.pace().rate(),
                                bolt.isTimed() ? OptionalDouble.of(bolt.pace().busiest()) : OptionalDouble.empty()))
                        .toList(),
                Duration.ofSeconds(Look.age(latest)));
    }

    public Optional<Bolt> bolt(String id) {
        return bolts.stream().filter(bolt -> bolt.id().equals(id)).findFirst();
    }
}
