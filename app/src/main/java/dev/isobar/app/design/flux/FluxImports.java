package dev.isobar.app.design.flux;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.flux.FluxFilter;
import dev.isobar.model.flux.FluxSource;
import dev.isobar.workflows.flux.FluxImporter;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.VBox;

/**
 * Starts a Flux import, from the menu or from files dropped on the window. {@code open} shows a project or a topology
 * file.
 */
public record FluxImports(
        FluxImporter importer, Dialogs dialogs, FileChoosers choosers, Path workingFolder, Consumer<Path> open) {
    public Action action() {
        return new Action(
                        "Import Flux…",
                        () -> choosers.open("Import a Flux File", workingFolder)
                                .ifPresent(file -> ask(file, Optional.empty())))
                .icon("fth-download");
    }

    /** A Flux file is imported, with the properties file that comes with it. A project or a topology file opens. */
    public void acceptDrops(Scene scene) {
        scene.addEventHandler(DragEvent.DRAG_OVER, drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.addEventHandler(DragEvent.DRAG_DROPPED, drag -> {
            if (drag.getDragboard().hasFiles()) {
                List<Path> files = drag.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .toList();
                drag.setDropCompleted(true);
                Platform.runLater(() -> openDropped(files));
            }
        });
    }

    private void openDropped(List<Path> files) {
        Optional<Path> filter = files.stream()
                .filter(file -> files.size() > 1 && file.toString().endsWith(".properties"))
                .findFirst();
        for (Path file : files) {
            if (!TopologyFile.isOne(file)
                    && !SavedGroups.isOne(file)
                    && file.toString().matches("(?is).*\\.(flux|ya?ml)")) {
                ask(file, filter);
            } else if (!filter.equals(Optional.of(file))) {
                open.accept(file);
            }
        }
    }

    private void ask(Path file, Optional<Path> given) {
        Path baseFolder = file.toAbsolutePath().resolveSibling("");
        TextField folder = new TextField(ProjectLayout.around(file.toAbsolutePath())
                .map(ProjectLayout::folder)
                .orElseGet(() ->
                        baseFolder.resolve(String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "")))
                .toString());
        TextField filter = new TextField(given.map(Path::toString).orElse(""));
        TextField resources = new TextField();
        FormDialog dialog = dialogs.form(
                "Import " + file.getFileName(),
                "Import",
                FormDialog.item(
                        "Project folder",
                        folder,
                        "A new folder, or the project that has the code. No file in it is replaced."),
                fileItem(
                        "Filter file",
                        filter,
                        "Optional: the .properties file with the values of ${placeholders}.",
                        baseFolder),
                fileItem(
                        "Resources",
                        resources,
                        "Optional: a jar or folder with the resources that the file includes.",
                        baseFolder));
        dialog.width(560).onConfirm(() -> {
            Path project = path(folder, baseFolder)
                    .orElseThrow(() -> new IllegalArgumentException("Name a folder for the project."));
            Optional<Path> values = path(filter, baseFolder);
            List<Path> roots = path(resources, baseFolder).stream().toList();

            Callable<FluxImporter.Report> work = () -> {
                FluxFilter placeholders = values.isPresent() ? FluxFilter.read(values.get()) : FluxFilter.NONE;
                return importer.into(project, new FluxSource(file, placeholders, baseFolder, roots));
            };
            dialog.work("Importing", work, report -> {
                dialog.close();
                open.accept(report.file());
                ReportDialog.show(dialogs, report);
            });
        });
        dialog.show(folder);
    }

    /** A form item with a button that chooses the file beside its field. */
    private Node fileItem(String caption, TextField field, String help, Path baseFolder) {
        VBox item = FormDialog.item(caption, field, help);
        int at = item.getChildren().indexOf(field);
        item.getChildren().remove(at);
        Node choose = Action.iconButton(
                "Choose " + caption,
                "fth-folder",
                () -> choosers.open(caption, baseFolder).ifPresent(chosen -> field.setText(chosen.toString())));
        item.getChildren().add(at, Nodes.row("pair", Nodes.growing(field), choose));
        return item;
    }

    private static Optional<Path> path(TextField field, Path baseFolder) {
        return Optional.of(field.getText().strip())
                .filter(text -> !text.isEmpty())
                .map(baseFolder::resolve);
    }
}
