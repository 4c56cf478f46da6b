package dev.isobar.app.design.export;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.DiagramImage;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.workflows.export.Exporter;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.Scene;

/** Asks which Storm a drawing's export is for and where it goes, and starts it. */
public final class Exports {
    private final Exporter exporter;
    private final CodePages codePages;
    private final Dialogs dialogs;
    private final FileChoosers choosers;
    private final Background background;
    private final ExportTargetDialog targets;

    public Exports(
            Exporter exporter, CodePages codePages, Dialogs dialogs, FileChoosers choosers, Background background) {
        this.exporter = exporter;
        this.codePages = codePages;
        this.dialogs = dialogs;
        this.choosers = choosers;
        this.background = background;
        this.targets = new ExportTargetDialog(dialogs);
    }

    private interface Format {
        Exporter.Exported write(
                Exporter exporter, Topology topology, Bindings bindings, Path target, Consumer<Progress> progress)
                throws WorkflowException, InterruptedException;
    }

    public void jar(Document document) {
        export(document, "Export as a Jar", document.bindings().project(), ".jar", Exporter::jar);
    }

    /** The chooser names a new folder, beside the project. */
    public void maven(Document document) {
        Path beside = document.bindings().project().resolveSibling("");
        export(document, "Name a New Folder for the Maven Project", beside, "-maven", Exporter::maven);
    }

    public void flux(Document document) {
        export(document, "Export as Flux", document.bindings().project(), ".flux.yaml", Exporter::flux);
    }

    /** In the theme that the window has. */
    public void png(Document document, CanvasView canvas) {
        document.commitTyping();
        String name = document.topology().name() + ".png";
        choosers.save("Export as PNG", document.bindings().project(), name).ifPresent(file -> {
            Scene window = canvas.getScene();
            DiagramImage image = new DiagramImage(canvas.groups().folding().getValue(), scene -> {
                scene.getStylesheets().setAll(window.getStylesheets());
                window.getRoot()
                        .getPseudoClassStates()
                        .forEach(state -> scene.getRoot().pseudoClassStateChanged(state, true));
            });
            dialogs.attempt("Cannot export " + file.getFileName(), () -> image.writePng(file), written -> {});
        });
    }

    /** Saves the code that is open first, since an export reads it from disk. */
    private void export(Document document, String title, Path folder, String suffix, Format format) {
        document.commitTyping();
        Topology topology = document.handOver();
        Bindings bindings = document.bindings();
        String name = TopologyCompiler.stormName(topology.name()) + suffix;
        targets.ask(
                "Export " + topology.name(),
                storm -> choosers.save(title, folder, name).ifPresent(file -> {
                    ExportDialog.Work work =
                            progress -> format.write(exporter.forTarget(storm), topology, bindings, file, progress)
                                    .advice();
                    codePages.saveAll(bindings.project(), () -> ExportDialog.start(dialogs, background, file, work));
                }));
    }
}
