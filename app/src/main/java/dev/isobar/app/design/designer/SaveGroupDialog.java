package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.model.edit.GroupSaving;
import dev.isobar.model.file.SavedGroups;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;

/** Asks for a saved group's name and parameters, writes its file, and makes the group its first use. */
final class SaveGroupDialog {
    private static final double TALLEST_LIST = 220;

    private final Document document;
    private final GroupSaving saving;
    private final TextField name;
    private final Map<CheckBox, GroupSaving.Candidate> offered = new LinkedHashMap<>();
    private final FormDialog dialog;

    SaveGroupDialog(Document document, String id, Dialogs dialogs) {
        this.document = document;
        saving = new GroupSaving(document.topology(), id);
        name = FormDialog.field(id, "");
        for (GroupSaving.Candidate candidate : saving.candidates()) {
            CheckBox box =
                    new CheckBox(candidate.card() + " · " + candidate.property().label() + ": " + candidate.value());
            box.setMnemonicParsing(false);
            offered.put(box, candidate);
        }
        ScrollPane list =
                Nodes.scrolling(column("group-candidates", offered.keySet().toArray(Node[]::new)));
        list.setMaxHeight(TALLEST_LIST);
        Nodes.show(list, !offered.isEmpty());
        Set<String> named = saving.parameters().keySet();
        dialog = dialogs.form(
                "Save " + id + " for reuse",
                "Save",
                FormDialog.item("Saved group", name, "It becomes a file of the project, and appears in the palette."),
                column(
                        "form-item",
                        label("Parameters", "caption"),
                        list,
                        paragraph(
                                (offered.isEmpty() ? "" : "Tick what each use should set for itself. ")
                                        + (named.isEmpty()
                                                ? "Any ${name} in a card's properties becomes a parameter."
                                                : "Its cards name these parameters: " + String.join(", ", named) + "."),
                                "help")));
        dialog.onConfirm(this::save);
    }

    void show() {
        dialog.show(name);
    }

    private void save() {
        GroupSaving.Result result = saving.save(
                name.getText().strip(),
                offered.entrySet().stream()
                        .filter(box -> box.getKey().isSelected())
                        .map(Map.Entry::getValue)
                        .toList());
        Path project = document.bindings().project();
        dialog.work(
                "Saving",
                () -> {
                    SavedGroups.create(result.saved(), project);
                    return SavedGroups.in(project);
                },
                groups -> {
                    document.apply(result.edit(), topology -> Selection.of(result.use()));
                    document.setSavedGroups(groups);
                    dialog.close();
                });
    }
}
