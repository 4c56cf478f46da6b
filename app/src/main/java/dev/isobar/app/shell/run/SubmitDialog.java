package dev.isobar.app.shell.run;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.workflows.deploy.SubmitProposal;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import dev.isobar.workflows.state.StateConsequences;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Shows how a new build differs from the topology that is running under its name and what becomes of state, and asks. */
final class SubmitDialog {
    private SubmitDialog() {}

    static FormDialog show(Dialogs dialogs, SubmitProposal proposal, Consumer<SubmitProposal.Answer> answer) {
        Handover handover = proposal.handover();
        Optional<SubmitProposal.Replacing> replacing = proposal.replacing();
        Optional<StartChooser> chooser =
                Optional.of(handover).filter(Handover::hasChoice).map(StartChooser::new);
        TextField drain = new TextField("0");
        TextField proving = new TextField();
        CheckBox rollBack = new CheckBox("Put the previous version back if the new one fails");
        rollBack.setSelected(true);
        List<Node> items = new ArrayList<>();
        replacing.ifPresent(old -> {
            String state = handover.next().manifest().isEmpty()
                    ? StateConsequences.MEMORY
                    : handover.describe(StartMode.CARRY);
            items.add(column(
                    "form-item",
                    paragraph("The running topology is killed." + (chooser.isEmpty() ? " " + state : "")),
                    paragraph(
                            old.running().id() + " at "
                                    + proposal.target().cluster().address(),
                            "help")));
            Node changes = changes(old.changes());
            chooser.ifPresent(below -> changes.getStyleClass().add("low"));
            items.add(column("form-item", label("What changes", "caption"), changes));
        });
        chooser.ifPresent(items::add);
        items.add(note(proposal.store(), "help"));
        items.add(note(proposal.overrides(), "help"));
        items.add(note(
                (chooser.isEmpty() ? String.join("\n", handover.cautions(StartMode.CARRY)) + "\n" : "")
                        + proposal.workerPaths().stream()
                                .map(path -> "A path on the workers, not on this computer: " + path)
                                .collect(joining("\n")),
                "caution"));
        replacing.ifPresent(old -> items.addAll(List.of(
                row(
                        "pair",
                        growing(Operations.drainItem(drain, old.usualDrain())),
                        growing(Operations.provingItem(proving))),
                rollBack)));
        FormDialog dialog = dialogs.form(
                (replacing.isPresent() ? "Replace %s on %s?" : "Submit %s to %s?")
                        .formatted(proposal.name(), proposal.target().place()),
                replacing.isPresent() ? "Replace" : "Submit",
                items.toArray(Node[]::new));
        chooser.ifPresent(shown -> shown.setOnResize(dialog::fit));
        replacing.ifPresent(
                old -> dialog.dangerous().offer("Run Beside It", () -> answer.accept(new SubmitProposal.Beside())));
        dialog.width(580)
                .onConfirm(() -> answer.accept(new SubmitProposal.Accept(
                        chooser.map(StartChooser::read).orElse(StartMode.CARRY),
                        Operations.drain(drain),
                        replacing.map(old -> Operations.provingTime(proving)),
                        rollBack.isSelected())))
                .show();
        return dialog;
    }

    private static Label note(String text, String style) {
        Label note = paragraph("", style);
        say(note, text.strip());
        return note;
    }

    private static Node changes(List<SubmissionChange> changes) {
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
