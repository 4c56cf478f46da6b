package dev.isobar.app.launch;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.say;
import static dev.isobar.app.look.Parts.scrolling;
import static dev.isobar.app.look.Parts.styled;
import static dev.isobar.app.look.Parts.whole;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.app.dialog.FormDialog;
import dev.isobar.app.operations.Operations;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Change;
import dev.isobar.workflows.Shipment;
import dev.isobar.workflows.StateAtRisk;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Shows how a new build differs from the topology that is running under its name, and asks what to do. */
final class RedeployDialog {
    sealed interface Choice {}

    record Replace(Redeploy.Options options) implements Choice {}

    /** Submits it with the time added to its name. */
    record Beside() implements Choice {}

    record Leave() implements Choice {}

    private RedeployDialog() {}

    static FormDialog show(Launching with, NamedCluster target, Shipment shipment, Consumer<Choice> answer) {
        Redeploy redeploy = shipment.replacing().orElseThrow();
        Redeploy.Options usual = redeploy.usualOptions();
        TextField drain = new TextField();
        CheckBox rollBack = new CheckBox("Put the previous version back if the new one does not start");
        rollBack.setSelected(usual.rollBack());
        Label paths = paragraph("", "caution");
        say(
                paths,
                shipment.workerPaths().stream()
                        .map(path -> "A path on the workers, not on this computer: " + path)
                        .collect(joining("\n")));
        FormDialog dialog = new FormDialog(
                with.alerts(),
                with.background(),
                "Replace %s on %s?".formatted(redeploy.running().name(), target.name()),
                "Replace",
                column(
                        "form-item",
                        paragraph("The running topology is killed. "
                                + new StateAtRisk(redeploy.runningConfig()).ofEnding()),
                        paragraph(
                                redeploy.running().id() + " at "
                                        + shipment.cluster().address(),
                                "help")),
                column("form-item", label("What changes", "caption"), changes(redeploy.changes())),
                paths,
                Operations.drainItem(drain, usual.drain()),
                rollBack);
        dialog.width(540)
                .dangerous()
                .offer("Run Beside It", () -> answer.accept(new Beside()))
                .onConfirm(() -> answer.accept(new Replace(
                        new Redeploy.Options(Operations.drain(drain), usual.timeToStart(), rollBack.isSelected()))))
                .show();
        return dialog;
    }

    private static Node changes(List<Change> changes) {
        if (changes.isEmpty()) {
            return paragraph("Nothing: the new build does not differ.");
        }
        VBox rows = column("changes");
        changes.forEach(change -> rows.getChildren()
                .add(row(
                        "change",
                        whole(change.area().name().toLowerCase(Locale.ROOT), "help"),
                        paragraph(change.toString().replace("->", "→")))));
        return styled(scrolling(rows), "bounded");
    }
}
