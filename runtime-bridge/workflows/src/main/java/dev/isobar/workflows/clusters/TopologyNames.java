package dev.isobar.workflows.clusters;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.model.Topology;

/** Relates a drawing's name to the names of its runs on a cluster. */
public final class TopologyNames {
    private TopologyNames() {}

    /** Whether a submit of the drawing takes this name, and so would replace the topology that has it. */
    public static boolean isNameOf(Topology drawing, String name) {
        return TopologyCompiler.stormName(drawing.name()).equals(name);
    }

    /** As {@link #isNameOf}, but also true for that name with a submit's timestamp added. */
    public static boolean isRunOf(Topology drawing, String name) {
        return isNameOf(drawing, name) || isNameOf(drawing, name.replaceFirst("-\\d{8}-\\d{6}$", ""));
    }
}
