package dev.isobar.app.design.export;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.workflows.export.ExportTarget;
import java.util.OptionalInt;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Asks which Storm an export is for. It starts from the last answer, so that a jar and its Flux file agree. */
final class ExportTargetDialog {
    private final Dialogs dialogs;
    private String lastStorm = "";
    private String lastJava = "";

    ExportTargetDialog(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    void ask(String headline, Consumer<ExportTarget> chosen) {
        ComboBox<String> storm = new ComboBox<>(FXCollections.observableArrayList(ExportTarget.suggestions()));
        storm.setEditable(true);
        storm.setValue(lastStorm.isEmpty() ? ExportTarget.usual().storm() : lastStorm);
        TextField java = FormDialog.field(lastJava, "17 for Storm 2, and 25 for Storm 3");
        FormDialog dialog = dialogs.form(
                headline,
                "Export…",
                FormDialog.item(
                        "Storm version",
                        storm,
                        "That of the cluster which will run it. You can type any other release."),
                FormDialog.item(
                        "Workers' Java", java, "Your code is compiled for it, and your libraries must run on it."));
        dialog.onConfirm(() -> {
            ExportTarget target = ExportTarget.of(
                    storm.getEditor().getText(),
                    java.getText().isBlank() ? OptionalInt.empty() : OptionalInt.of(FormDialog.number(java, 17, 99)));
            lastStorm = target.storm();
            lastJava = java.getText();
            dialog.close();
            chosen.accept(target);
        });
        dialog.show(storm);
    }
}
