package dev.isobar.workflows.state;

import dev.isobar.cluster.reading.TopologyConfig;

/** Says what an operation does to a running topology's state. */
public record StateConsequences(TopologyConfig config) {
    /** All that can be said of a topology that has no checkpoints of Isobar's. */
    public static final String MEMORY = "What its workers hold in memory is lost.";

    public String ofKill() {
        BuildState build = BuildState.of(config);
        if (build.manifest().isPresent()) {
            return "Its state and source positions stay in %s. The next submit goes on from them, unless all its sources have ended."
                    .formatted(build.place());
        }
        return build.uncarried().isEmpty()
                ? MEMORY
                : "It was built by Isobar 0.1.0, so the state of %s ends with it."
                        .formatted(Handover.list(build.uncarried()));
    }

    public String ofRebalance() {
        BuildState build = BuildState.of(config);
        if (build.manifest().isPresent()) {
            return "Its workers restart, and go on from their checkpoints in %s.".formatted(build.place());
        }
        return "Its workers restart. "
                + (build.uncarried().isEmpty()
                        ? MEMORY
                        : "It was built by Isobar 0.1.0: with no state store, a task of %s that moves to another machine loses its state."
                                .formatted(Handover.list(build.uncarried())));
    }
}
