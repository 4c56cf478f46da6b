package dev.isobar.app.kit.dialog;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.background.Background;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A form in a dialog. When its input is refused, it stays open and shows the reason. */
public final class FormDialog {
    private static final double WIDTH = 480;

    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final Label failure = paragraph("", "fault");
    private final Background background;
    private final Button confirm;
    private final VBox content;
    private Background.Job job = Background.Job.NONE;
    private Runnable onClosed = () -> {};
    private Runnable restoreButton = () -> {};

    FormDialog(Dialogs dialogs, Background background, String headline, String verb, Node... items) {
        this.background = background;
        content = styled(
                new VBox(items) {
                    // A dialog asks for the height without giving a width, at which no line would wrap.
                    @Override
                    protected double computePrefHeight(double width) {
                        return super.computePrefHeight(width < 0 ? getPrefWidth() : width);
                    }
                },
                "dialog-form");
        content.getChildren().add(failure);
        content.setPrefWidth(WIDTH);
        dialogs.attach(dialog);
        dialog.setHeaderText(headline);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
        confirm = button(verb, ButtonBar.ButtonData.OK_DONE);
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CANCEL);
        dialog.setOnHidden(event -> {
            job.cancel();
            onClosed.run();
        });
        say(failure, "");
    }

    public static TextField field(String text, String prompt) {
        TextField field = new TextField(text);
        field.setPromptText(prompt);
        return field;
    }

    /** A control below its caption and above its help, which may be empty. */
    public static VBox item(String caption, Control control, String help) {
        control.setAccessibleText(caption);
        control.setMaxWidth(Double.MAX_VALUE);
        Label advice = paragraph("", "help");
        say(advice, help);
        return column("form-item", label(caption, "caption"), control, advice);
    }

    /** The field's whole number. Throws {@link IllegalArgumentException}, naming the field, if it is out of range. */
    public static int number(TextField field, int least, int most) {
        String text = field.getText().strip();
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw new IllegalArgumentException(
                    "%s: give a whole number from %d to %d.".formatted(field.getAccessibleText(), least, most));
        }
        return Integer.parseInt(text);
    }

    public FormDialog width(double pixels) {
        content.setPrefWidth(pixels);
        // The theme limits a dialog to 600 pixels.
        dialog.getDialogPane().setStyle("-fx-max-width: infinity");
        return this;
    }

    /** For a destructive action: the button is red, and Enter does not press it. */
    public FormDialog dangerous() {
        confirm.setDefaultButton(false);
        confirm.getStyleClass().add(Styles.DANGER);
        return this;
    }

    /** The message of an {@link IllegalArgumentException} is shown to the user. */
    public FormDialog onConfirm(Runnable work) {
        handle(confirm, work);
        return this;
    }

    /** Adds a secondary button, whose errors are shown as for {@link #onConfirm}. */
    public FormDialog offer(String label, Runnable work) {
        handle(button(label, ButtonBar.ButtonData.LEFT), work);
        return this;
    }

    /** The listener is called however the dialog closes. */
    public FormDialog onClosed(Runnable listener) {
        onClosed = listener;
        return this;
    }

    public void show(Node focused) {
        dialog.show();
        focused.requestFocus();
    }

    /** Shows the dialog with the focus on Cancel. */
    public void show() {
        show(dialog.getDialogPane().lookupButton(ButtonType.CANCEL));
    }

    public void close() {
        dialog.close();
    }

    /**
     * Runs work in the background, with {@code doing} on the confirm button. A failure is shown in the dialog, and
     * closing the dialog cancels the work.
     */
    public <T> void work(String doing, Callable<T> work, Consumer<? super T> done) {
        String verb = confirm.getText();
        confirm.setDisable(true);
        confirm.setText(doing + "…");
        restoreButton = () -> {
            confirm.setDisable(false);
            confirm.setText(verb);
        };
        job = background.run(
                work,
                result -> {
                    showFailure("");
                    done.accept(result);
                },
                this::showFailure);
    }

    /** Call it after the content has changed its height. */
    public void fit() {
        dialog.getDialogPane().applyCss();
        dialog.getDialogPane().getScene().getWindow().sizeToScene();
    }

    private void showFailure(String reason) {
        restoreButton.run();
        if (!reason.equals(failure.getText())) {
            say(failure, reason);
            fit();
        }
    }

    private Button button(String label, ButtonBar.ButtonData role) {
        ButtonType type = new ButtonType(label, role);
        dialog.getDialogPane().getButtonTypes().add(type);
        Button button = (Button) dialog.getDialogPane().lookupButton(type);
        ButtonBar.setButtonUniformSize(button, false);
        return button;
    }

    private void handle(Button button, Runnable work) {
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            job.cancel();
            showFailure("");
            try {
                work.run();
            } catch (IllegalArgumentException refusal) {
                showFailure(String.valueOf(refusal.getMessage()));
            }
        });
    }
}
