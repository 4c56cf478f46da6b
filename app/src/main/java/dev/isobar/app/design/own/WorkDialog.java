package dev.isobar.app.design.own;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.theme.Nodes;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** A form whose button starts work. It stays open, and says why, until the work succeeds or the user gives up. */
final class WorkDialog {
    private static final double ROOM_FOR_A_FAILURE = 56;

    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final Label failure = Nodes.paragraph("", "fault");
    private final Background background;
    private final Button button;
    private Background.Job job = Background.Job.NONE;

    WorkDialog(Dialogs dialogs, Background background, String headline, String verb) {
        this.background = background;
        ButtonType type = new ButtonType(verb, ButtonBar.ButtonData.OK_DONE);
        dialogs.attach(dialog);
        dialog.setHeaderText(headline);
        dialog.getDialogPane().getButtonTypes().addAll(type, ButtonType.CANCEL);
        dialog.setOnHidden(event -> job.cancel());
        button = (Button) dialog.getDialogPane().lookupButton(type);
        failure.setMinHeight(ROOM_FOR_A_FAILURE);
        failure.setAlignment(Pos.TOP_LEFT);
        Nodes.explain(failure, failure::getText);
    }

    static TextField field(String name, String text, String prompt) {
        TextField field = new TextField(text);
        field.setAccessibleText(name);
        field.setPromptText(prompt);
        return field;
    }

    static Node item(Node editor, String help) {
        return Nodes.column(
                "form-item", Nodes.label(editor.getAccessibleText(), "caption"), editor, Nodes.paragraph(help, "help"));
    }

    void show(Node first, List<Node> items, Runnable pressed) {
        VBox content = Nodes.column("work-form", items.toArray(Node[]::new));
        content.getChildren().add(failure);
        content.setPrefWidth(460);
        dialog.getDialogPane().setContent(content);
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            pressed.run();
        });
        dialog.show();
        first.requestFocus();
    }

    <T> void attempt(String doing, Callable<T> work, Consumer<T> done) {
        if (button.isDisabled()) {
            return;
        }
        String verb = button.getText();
        failure.setText("");
        button.setDisable(true);
        button.setText(doing);
        job = background.run(
                work,
                result -> {
                    dialog.close();
                    done.accept(result);
                },
                reason -> {
                    button.setDisable(false);
                    button.setText(verb);
                    failure.setText(reason);
                });
    }
}
