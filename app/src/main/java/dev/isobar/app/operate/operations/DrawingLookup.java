package dev.isobar.app.operate.operations;

import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.workflows.clusters.TopologyNames;
import dev.isobar.workflows.doctor.DoctorDrawings;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the open drawing of a running topology, and keeps the two in step when executors change. */
public record DrawingLookup<D extends OpenDrawing>(Supplier<Stream<D>> open) {
    /** The drawing that started this very run. */
    public Optional<D> starterOf(WatchedTopology run) {
        return open.get().filter(drawing -> drawing.started(run)).findFirst();
    }

    /** The drawing that started the run or, failing that, an open drawing with the run's name. */
    public Optional<D> of(WatchedTopology run) {
        return starterOf(run)
                .or(() -> open.get()
                        .filter(drawing -> TopologyNames.isRunOf(
                                drawing.topology(), run.topology().name()))
                        .findFirst());
    }

    /** Whether a submit of its drawing would take the run's place. */
    public boolean canRedeploy(WatchedTopology run) {
        return run.cluster().takesSubmissions()
                && of(run).filter(drawing -> TopologyNames.isNameOf(
                                drawing.topology(), run.topology().name()))
                        .isPresent();
    }

    /** Gives the run's drawing the executors that a rebalance has given the run. */
    public void rebalanced(WatchedTopology run, Map<String, Integer> executors) {
        of(run).ifPresent(drawing -> drawing.follow(run, DoctorDrawings.resize(executors)));
    }

    /** Gives the run's drawing these executors, and so more tasks, and starts it. Returns false if no open drawing has those cards. */
    public boolean redeploy(WatchedTopology run, Map<String, Integer> executors) {
        Optional<D> found = of(run).filter(drawing -> executors.keySet().stream()
                .allMatch(id -> drawing.topology().component(id).isPresent()));
        found.ifPresent(drawing -> {
            drawing.showEdited(DoctorDrawings.resize(executors));
            // Under another name, it would start beside the run and not in its place.
            if (TopologyNames.isNameOf(drawing.topology(), run.topology().name())) {
                drawing.startOn(run.cluster());
            }
        });
        return found.isPresent();
    }
}
