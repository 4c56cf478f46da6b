package dev.isobar.app.launch;

import dev.isobar.app.monitor.Watched;
import dev.isobar.model.Topology;
import dev.isobar.workflows.Run;
import java.util.Optional;

/**
 * A drawing that is on a cluster.
 *
 * @param drawn the drawing as it was then
 * @param trial present in the sandbox, where a run ends with its drawing's tab
 */
public record Launched(Watched watched, Topology drawn, Optional<Run> trial) {}
