package dev.isobar.app.operate.compiled;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.compiler.capture.Capture;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.RecoveredProject;
import dev.isobar.workflows.compiled.TopologyOpener;
import dev.isobar.workflows.interaction.WorkflowException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.apache.commons.io.FileUtils;

/**
 * Opens topologies from jars and clusters in pages of their own.
 *
 * @param openProject shows a topology file
 * @param offerSubmit asks whether to submit a topology to a cluster
 */
public record CompiledPages(
        Pages pages,
        KnownClusters clusters,
        LibraryResolver libraries,
        Dialogs dialogs,
        FileChoosers choosers,
        Consumer<Path> openProject,
        BiConsumer<NamedCluster, OpenedTopology> offerSubmit) {
    private static final double LIST_HEIGHT = 190;

    public void chooseJar(Path folder) {
        choosers.open("Open a Topology from a Jar", folder).ifPresent(this::askAbout);
    }

    /** Nothing of the jar runs until the user agrees. */
    public void askAbout(Path jar) {
        dialogs.attempt(
                "Cannot open " + jar.getFileName(),
                () -> MainClass.namedBy(jar).orElse(""),
                usual -> JarDialog.show(
                        dialogs, jar, usual, main -> draw(TopologyOpener.jar(main, Capture.USUAL_TIMEOUT))));
    }

    public void open(WatchedTopology watched) {
        dialogs.attempt(
                "Cannot read " + watched.title(),
                () -> draw(List.of(TopologyOpener.running(
                        watched.connection(),
                        watched.connection().read(watched.topology().id())))),
                Runnable::run);
    }

    /** Lays out the diagrams, which blocks. Run the result on the JavaFX thread to show the pages. */
    private Runnable draw(List<OpenedTopology> all) {
        List<Diagram> diagrams = all.stream().map(CompiledDiagram::of).toList();
        return () -> {
            for (int i = 0; i < all.size(); i++) {
                OpenedTopology opened = all.get(i);
                CompiledPage page = new CompiledPage(opened, diagrams.get(i), actions(opened), () -> release(opened));
                pages.show(page);
                page.canvas().fit();
            }
        };
    }

    private List<Action> actions(OpenedTopology opened) {
        Action save = new Action("Save as Project…", () -> offerToSave(opened));

        ObservableValue<NamedCluster> chosen = clusters.chosen();
        Action submit = new Action("Submit…", () -> offerSubmit.accept(chosen.getValue(), opened))
                .named(chosen.map(
                        cluster -> cluster.isSandbox() ? "Run in the Sandbox…" : "Submit to " + cluster.name() + "…"))
                .when(clusters.chosenIs(NamedCluster::takesSubmissions));
        return opened.refusal().isEmpty() ? List.of(save, submit) : List.of(save);
    }

    private void offerToSave(OpenedTopology opened) {
        RecoveredProject recovered;
        try {
            recovered = RecoveredProject.of(opened);
        } catch (WorkflowException e) {
            dialogs.fail(
                    "Cannot save " + opened.name() + " as a project",
                    RecoveredProject.obstacle(opened).orElse(""));
            return;
        }
        VBox losses = Nodes.column("changes");
        recovered.losses().forEach(loss -> losses.getChildren().add(Nodes.paragraph("• " + loss)));
        ScrollPane list = Nodes.styled(Nodes.scrolling(losses), "bounded");
        list.setPrefHeight(LIST_HEIGHT);
        FormDialog dialog = dialogs.form(
                "Save " + opened.name() + " as a project?",
                "Name a New Folder…",
                Nodes.column("form-item", Nodes.label("What cannot be recovered", "caption"), list));
        dialog.width(600)
                .onConfirm(() -> choosers.save(
                                "Name a New Folder for the Project",
                                Path.of("").toAbsolutePath(),
                                recovered.topology().name())
                        .ifPresent(folder -> dialog.work("Saving", () -> recovered.write(folder, libraries), file -> {
                            dialog.close();
                            openProject.accept(file);
                        })))
                .show();
    }

    /** Deletes the copy of the jar on a non-daemon thread, since the window's background threads end when it closes. */
    private static void release(OpenedTopology opened) {
        new Thread(() -> FileUtils.deleteQuietly(opened.scratch().folder().toFile()), "isobar-release-jar").start();
    }
}
