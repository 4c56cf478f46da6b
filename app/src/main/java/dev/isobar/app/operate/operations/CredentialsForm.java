package dev.isobar.app.operate.operations;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.workflows.deploy.CredentialUpload;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;

/** Asks for the new values of a running topology's secrets, and whether to fetch a fresh ticket. */
final class CredentialsForm extends VBox {
    private final Map<String, PasswordField> secrets = new LinkedHashMap<>();
    private final CheckBox plugins = new CheckBox("Run topology.auto-credentials again, as for a fresh ticket");

    CredentialsForm(CredentialUpload.Choices choices) {
        getStyleClass().add("dialog-form");
        getChildren()
                .add(
                        paragraph(
                                "Nothing restarts. Each connector uses the new values when it next connects, and they are kept in this computer's keychain."));
        for (String name : choices.secrets()) {
            PasswordField field = new PasswordField();
            field.setPromptText("Unchanged");
            secrets.put(name, field);
            getChildren().add(FormDialog.item("The secret " + name, field, ""));
        }
        if (!choices.plugins().isEmpty()) {
            plugins.setSelected(secrets.isEmpty());
            getChildren().add(column("form-item", plugins, paragraph(String.join("\n", choices.plugins()), "help")));
        }
    }

    Node firstField() {
        return secrets.values().stream().<Node>map(field -> field).findFirst().orElse(plugins);
    }

    boolean runsPlugins() {
        return plugins.isSelected();
    }

    /** By the secrets' names. Throws {@link IllegalArgumentException} if there is nothing to upload. */
    Map<String, String> typed() {
        Map<String, String> typed = new LinkedHashMap<>();
        secrets.forEach((name, field) -> typed.put(name, field.getText()));
        typed.values().removeIf(String::isEmpty);
        if (typed.isEmpty() && !runsPlugins()) {
            throw new IllegalArgumentException("Nothing is filled in, so there is nothing to upload.");
        }
        return typed;
    }
}
