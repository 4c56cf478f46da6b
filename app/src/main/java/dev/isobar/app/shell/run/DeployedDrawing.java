package dev.isobar.app.shell.run;

import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.model.Topology;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.util.Optional;

/**
 * A drawing that is on a cluster.
 *
 * @param drawn the drawing as it was when it was submitted
 * @param sandboxRun present in the sandbox, where a run ends with its drawing's tab
 */
public record DeployedDrawing(WatchedTopology watched, Topology drawn, Optional<SandboxRun> sandboxRun) {}
