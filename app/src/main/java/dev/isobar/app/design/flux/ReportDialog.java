package dev.isobar.app.design.flux;

import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.flux.FluxImporter;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows the report of a Flux import. */
final class ReportDialog {
    private static final double WIDTH = 640;
    private static final double HEIGHT = 420;
    private static final int MOST_LINES = 200;

    private ReportDialog() {}

    static void show(Dialogs dialogs, FluxImporter.Report report) {
        VBox content =
                Nodes.column("dialog-form", Nodes.paragraph("Drew " + report.summary() + " in " + report.file() + "."));
        report.sections().forEach(section -> content.getChildren().add(view(section)));
        StackPane scroll = new StackPane(Nodes.scrolling(content));
        Dialog<ButtonType> dialog = new Dialog<>();
        dialogs.attach(dialog);
        dialog.setHeaderText("Imported " + TopologyFile.nameOf(report.file()));

        dialog.getDialogPane().setContent(scroll);
        scroll.setPrefSize(WIDTH, HEIGHT);
        // On GTK a dialog can open at its least size.
        dialog.getDialogPane().setMinSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        ButtonType copy = new ButtonType("Copy", ButtonBar.ButtonData.LEFT);
        dialog.getDialogPane()
                .getButtonTypes()
                .setAll(copy, new ButtonType("Close", ButtonBar.ButtonData.CANCEL_CLOSE));
        dialog.getDialogPane().lookupButton(copy).addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            Clipboards.copy(report.text());
        });
        dialog.show();
    }

    private static Node view(FluxImporter.Section section) {
        VBox lines = Nodes.column("changes");
        section.lines().stream()
                .limit(MOST_LINES)
                .forEach(line -> lines.getChildren().add(Nodes.paragraph(line, "remark")));
        if (section.lines().size() > MOST_LINES) {
            lines.getChildren()
                    .add(Nodes.label("Copy gives the other " + (section.lines().size() - MOST_LINES) + ".", "help"));
        }
        return Nodes.column("form-item", Nodes.label(section.title(), "caption"), lines);
    }
}
