package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.operate.compare.ComparePage;
import dev.isobar.app.operate.compiled.CompiledPages;
import dev.isobar.app.operate.monitor.Monitor;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.MenuItem;

/** The entries that open a topology from a jar or a cluster, and that compare a drawing with a cluster. */
record CompiledMenus(ActivePage active, CompiledPages compiledPages, Path workingFolder) {
    MenuItem openJar() {
        return new Action("Open a Topology from a Jar…", () -> compiledPages.chooseJar(workingFolder)).menuItem();
    }

    List<MenuItem> onCluster() {
        return List.of(
                action("Open What Is Running as a Drawing", active.monitor.flatMap(Monitor::last), compiledPages::open)
                        .menuItem(),
                action(
                                "Compare with What Is Deployed",
                                active.drawing,
                                page -> ComparePage.open(compiledPages.pages(), page, compiledPages.services()))
                        .menuItem());
    }
}
