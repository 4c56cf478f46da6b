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
 * @param bolts in topological order
 * @param age how long its youngest executor has run
 * @param missedOffer the rate that the spouts are set to emit, where a spout falls short of its configured rate
 * @param bundled whether some of the rates are of tuples and not of records
 */
public record Performance(
        double rate,
        OptionalDouble latencyMs,
        List<Bolt> bolts,
        Duration age,
        OptionalDouble missedOffer,
        boolean bundled) {
    private static final Duration SETTLED = Duration.ofSeconds(40);

    /** {@code busy} is the share of its time that the busiest executor works, where that is known. */
    public record Bolt(String id, int executors, double rate, OptionalDouble busy) {}

    static Performance of(LoadGraph graph, LiveTopology latest) {
        List<ComponentLoad> spouts = graph.spouts();
        double rate = spouts.stream().mapToDouble(ComponentLoad::delivered).sum();
        double inFlight = spouts.stream().mapToDouble(ComponentLoad::inFlight).sum();
        double offered = spouts.stream()
                .mapToDouble(spout -> spout.facts().offered().orElse(spout.delivered()))
                .sum();
        boolean missesOffer = spouts.stream().anyMatch(ComponentLoad::missesOffer);
        return new Performance(
                rate,
                inFlight > 0 ? OptionalDouble.of(1000 * inFlight / rate) : OptionalDouble.empty(),
                graph.bolts().stream()
                        .map(bolt -> new Bolt(
                                bolt.id(),
                                bolt.reading().executors(),
                                bolt.rates().rate(),
                                bolt.isTimed() ? OptionalDouble.of(bolt.rates().busiest()) : OptionalDouble.empty()))
                        .toList(),
                Duration.ofSeconds(LoadSample.age(latest)),
                missesOffer ? OptionalDouble.of(offered) : OptionalDouble.empty(),
                graph.isBundled());
    }

    /** The summary to show when there is no finding. */
    String summary() {
        return missedOffer.isPresent()
                ? "Only %s of the %s offered get through, and no component is to blame"
                        .formatted(NumberText.rate(rate), NumberText.rate(missedOffer.getAsDouble()))
                : "Nothing is wrong at " + NumberText.rate(rate);
    }

    /** Whether the topology has run long enough to warm up and clear the backlog from its start. */
    public boolean isSettled() {
        return age.compareTo(SETTLED) >= 0;
    }

    public Optional<Bolt> bolt(String id) {
        return bolts.stream().filter(bolt -> bolt.id().equals(id)).findFirst();
    }
}
