package dev.isobar.cluster.doctor;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the spouts that {@code topology.max.spout.pending} holds back while the bolts could do more. */
record ThrottlingDetector(LoadGraph graph, SaturationDetector saturation) {
    private static final String KEY = "topology.max.spout.pending";
    private static final double NEAR_THE_LIMIT = 0.7;
    private static final double MOSTLY = 0.5;
    private static final double ROOM_TO_SPARE = 0.7;

    /** Once tuples take about this share of their timeout, a built-in source holds back by itself. */
    private static final double PACED_SHARE = 0.1;

    /** Below this, the hops between executors alone can use up the limit. */
    private static final int SMALL_LIMIT = 100;

    Stream<Finding> findings() {
        return graph.spouts().stream().flatMap(spout -> of(spout).stream());
    }

    private Optional<Finding> of(ComponentLoad spout) {
        int limit = graph.config()
                .get(KEY)
                .filter(text -> text.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
        double each = spout.inFlight() / spout.reading().tasks();
        // Far from the topology's limit, the spout has a limit of its own, which only the probe can see.
        boolean near = each >= NEAR_THE_LIMIT * limit && each <= 2 * limit;
        boolean paced = spout.rates().latencyMs()
                >= PACED_SHARE * (double) graph.config().messageTimeout().toMillis();
        boolean atLimit = spout.vitals().isPresent()
                ? spout.rates().throttled() >= MOSTLY && spout.now().throttled() >= MOSTLY && (near || !paced)
                : near;
        if (!atLimit || each == 0 || spout.meetsOffer()) {
            return Optional.empty();
        }
        List<ComponentLoad> bolts = graph.downstream(spout);
        double busiest = bolts.stream()
                .filter(ComponentLoad::isProportional)
                .mapToDouble(bolt -> bolt.rates().busiest())
                .max()
                .orElse(0);
        double heldMs = bolts.stream()
                .mapToDouble(bolt -> bolt.reading().counts().processLatencyMs().orElse(0))
                .sum();
        // Where the time goes in queues, as when the processors are full, more tuples would only lengthen those.
        boolean moreWouldHelp =
                each <= SMALL_LIMIT || heldMs >= MOSTLY * spout.rates().latencyMs();
        if (busiest >= ROOM_TO_SPARE || !moreWouldHelp || bolts.stream().anyMatch(saturation::isSaturated)) {
            return Optional.empty();
        }
        double factor = spout.facts().offered().isPresent()
                ? 2 * spout.facts().offered().getAsDouble() / spout.delivered()
                : 4;
        return Optional.of(new Finding(
                Finding.Kind.THROTTLING,
                spout.id(),
                "Max pending holds %s back to %s: each task has about %s in flight, for %s each, while no bolt is busy more than %s of the time."
                        .formatted(
                                spout.id(),
                                NumberText.rate(spout.delivered(), spout.rates().bundled()),
                                NumberText.count((long) Math.ceil(each), "tuple"),
                                NumberText.millis(spout.rates().latencyMs()),
                                NumberText.percent(Math.max(0.01, busiest))),
                "Raise %s to %s or more, and redeploy."
                        .formatted(KEY, NumberText.count(Math.ceil(Math.max(10, each * factor))))));
    }
}
