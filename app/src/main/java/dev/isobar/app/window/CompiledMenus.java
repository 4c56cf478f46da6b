package dev.isobar.app.window;

import static dev.isobar.app.window.Front.action;

import dev.isobar.app.action.Action;
import dev.isobar.app.blueprint.Blueprints;
import dev.isobar.app.compare.ComparePage;
import dev.isobar.app.monitor.Monitor;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.MenuItem;

/** The entries that open a topology from a jar or a cluster, and that compare a drawing with a cluster. */
record CompiledMenus(Front front, Blueprints blueprints, Path workingFolder) {
    MenuItem openJar() {
        return new Action("Open a Topology from a Jar…", () -> blueprints.chooseJar(workingFolder)).menuItem();
    }

    List<MenuItem> onCluster() {
        return List.of(
                action("Open What Is Running as a Drawing", front.monitor.flatMap(Monitor::last), blueprints::open)
                        .menuItem(),
                action(
                                "Compare with What Is Deployed",
                                front.drawing,
                                page -> ComparePage.open(blueprints.pages(), page, blueprints.services()))
                        .menuItem());
    }
}
