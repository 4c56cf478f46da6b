package dev.isobar.app.blueprint;

import dev.isobar.app.action.Action;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.app.compiled.Opened;
import dev.isobar.app.compiled.Opener;
import dev.isobar.app.compiled.Recovery;
import dev.isobar.app.designer.Services;
import dev.isobar.app.dialog.FormDialog;
import dev.isobar.app.launch.JarLaunch;
import dev.isobar.app.look.Parts;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.page.Pages;
import dev.isobar.compiler.capture.Capture;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.workflows.RunException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.apache.commons.io.FileUtils;

/**
 * Opens topologies from jars and clusters in pages of their own.
 *
 * @param openProject shows a topology file
 * @param watch shows a topology that has just been submitted
 */
public record Blueprints(Pages pages, Services services, Consumer<Path> openProject, Consumer<Watched> watch) {
    private static final double LIST_HEIGHT = 190;

    public void chooseJar(Path folder) {
        services.choosers().open("Open a Topology from a Jar", folder).ifPresent(this::askAbout);
    }

    /** Nothing of the jar runs until the user agrees. */
    public void askAbout(Path jar) {
        services.background()
                .run(
                        () -> MainClass.namedBy(jar).orElse(""),
                        usual -> JarDialog.show(
                                services, jar, usual, main -> draw(Opener.jar(main, Capture.USUAL_TIMEOUT))),
                        failure -> services.alerts().fail("Cannot open " + jar.getFileName(), failure));
    }

    public void open(Watched watched) {
        services.background()
                .run(
                        () -> draw(List.of(Opener.running(
                                watched.cluster(),
                                watched.cluster().read(watched.topology().id())))),
                        Runnable::run,
                        failure -> services.alerts().fail("Cannot read " + watched.title(), failure));
    }

    /** Blocks. The result shows the pages. */
    private Runnable draw(List<Opened> all) {
        List<Diagram> diagrams = all.stream().map(BlueprintDiagram::of).toList();
        return () -> {
            for (int i = 0; i < all.size(); i++) {
                Opened opened = all.get(i);
                BlueprintPage page = new BlueprintPage(opened, diagrams.get(i), actions(opened), () -> release(opened));
                pages.show(page);
                page.canvas().orElseThrow().fit();
            }
        };
    }

    private List<Action> actions(Opened opened) {
        Action save = new Action("Save as Project…", () -> offerToSave(opened));
        ObservableValue<NamedCluster> chosen = services.launching().clusters().chosen();
        Action submit = new Action(
                        "Submit…", () -> JarLaunch.offer(services.launching(), chosen.getValue(), opened, watch))
                .named(chosen.map(
                        cluster -> cluster.isSandbox() ? "Run in the Sandbox…" : "Submit to " + cluster.name() + "…"))
                .when(chosen.map(NamedCluster::takesSubmissions));
        return opened.refusal().isEmpty() ? List.of(save, submit) : List.of(save);
    }

    private void offerToSave(Opened opened) {
        Recovery recovery;
        try {
            recovery = Recovery.of(opened);
        } catch (RunException e) {
            services.alerts()
                    .fail(
                            "Cannot save " + opened.name() + " as a project",
                            Recovery.obstacle(opened).orElse(""));
            return;
        }
        VBox losses = Parts.column("changes");
        recovery.losses().forEach(loss -> losses.getChildren().add(Parts.paragraph("• " + loss)));
        ScrollPane list = Parts.styled(Parts.scrolling(losses), "bounded");
        list.setPrefHeight(LIST_HEIGHT);
        FormDialog dialog = new FormDialog(
                services.alerts(),
                services.background(),
                "Save " + opened.name() + " as a project?",
                "Name a New Folder…",
                Parts.column("form-item", Parts.label("What cannot be recovered", "caption"), list));
        dialog.width(600)
                .onConfirm(() -> services.choosers()
                        .save(
                                "Name a New Folder for the Project",
                                Path.of("").toAbsolutePath(),
                                recovery.topology().name())
                        .ifPresent(folder -> dialog.work(
                                "Saving",
                                () -> recovery.write(
                                        folder,
                                        services.runner().builder().code().libraries()),
                                file -> {
                                    dialog.close();
                                    openProject.accept(file);
                                })))
                .show();
    }

    /** On a thread that the program waits for, since the window's own end with it. */
    private static void release(Opened opened) {
        new Thread(() -> FileUtils.deleteQuietly(opened.scratch().folder().toFile()), "isobar-release-jar").start();
    }
}
