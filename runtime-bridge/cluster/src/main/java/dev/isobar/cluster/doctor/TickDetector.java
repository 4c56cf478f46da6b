package dev.isobar.cluster.doctor;

import java.util.stream.Stream;

/** Finds the bolts that spend their time on tick tuples. Every task gets each tick, so more of them do not share that work. */
record TickDetector(LoadGraph graph) {
    private static final double MOSTLY = 0.5;

    static boolean isTickHeavy(ComponentLoad bolt) {
        return bolt.rates().ticks() >= MOSTLY && !bolt.worksByTask();
    }

    Stream<Finding> findings() {
        return graph.bolts().stream()
                .filter(TickDetector::isTickHeavy)
                .map(
                        bolt -> new Finding(
                                Finding.Kind.TICKS,
                                bolt.id(),
                                "%s spends %s%s of its time on tick tuples, and its other tuples wait meanwhile."
                                        .formatted(
                                                bolt.id(),
                                                bolt.vitals().isPresent() ? "" : "about ",
                                                NumberText.percent(bolt.rates().ticks())),
                                "More tasks will not help, since each gets every tick. Do less on a tick, hand that work to another thread, or raise topology.tick.tuple.freq.secs."));
    }
}
