package dev.isobar.app.operate.operations;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.edit.Edit;

/** A drawing that is open in the window, as far as operations on its running topology need it. */
public interface OpenDrawing {
    Topology topology();

    Bindings bindings();

    /** Whether that run is this drawing, as it was last started on that cluster. */
    boolean started(WatchedTopology run);

    /** Applies an edit that the running topology already has, for example after a rebalance. */
    void follow(WatchedTopology run, Edit edit);

    /** Makes an edit, and makes the drawing the active page. */
    void showEdited(Edit edit);

    /** Starts the drawing on that cluster, under its own name. */
    void startOn(NamedCluster cluster);
}
