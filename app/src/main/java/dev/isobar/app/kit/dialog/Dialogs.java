package dev.isobar.app.kit.dialog;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.stage.Window;
import org.kordamp.ikonli.javafx.FontIcon;

/** Modal messages and questions. None blocks the caller: the answer comes through a callback. */
public final class Dialogs {
    private final Window owner;
    private final Background background;

    /** A button, and what pressing it does. */
    public record Answer(String label, Runnable then) {}

    public Dialogs(Window owner, Background background) {
        this.owner = owner;
        this.background = background;
    }

    /** {@code verb} is the text of the button that confirms. */
    public FormDialog form(String headline, String verb, Node... items) {
        return new FormDialog(this, background, headline, verb, items);
    }

    /** Does work in the background, and reports a failure under this headline. */
    public <T> void attempt(String headline, Callable<T> work, Consumer<T> done) {
        background.run(work, done, reason -> fail(headline, reason));
    }

    public void fail(String headline, String reason) {
        alert(Alert.AlertType.ERROR, headline, reason).show();
    }

    /** The first answer is the one that Enter gives. Cancel is always offered, and does nothing. */
    public void ask(String question, String detail, Answer... answers) {
        Alert alert = alert(Alert.AlertType.WARNING, question, detail);
        Map<ButtonType, Runnable> buttons = new LinkedHashMap<>();
        for (Answer answer : answers) {
            ButtonBar.ButtonData role = buttons.isEmpty() ? ButtonBar.ButtonData.OK_DONE : ButtonBar.ButtonData.LEFT;
            buttons.put(new ButtonType(answer.label(), role), answer.then());
        }
        buttons.put(ButtonType.CANCEL, () -> {});
        alert.getButtonTypes().setAll(buttons.keySet());
        alert.setOnHidden(event -> Platform.runLater(buttons.getOrDefault(alert.getResult(), () -> {})));
        alert.show();
    }

    /** Makes a dialog modal to the window, and centres it there. */
    public void attach(Dialog<?> dialog) {
        dialog.initOwner(owner);
        dialog.setTitle("Isobar");
        AtomicReference<Runnable> restore = new AtomicReference<>(() -> {});
        dialog.showingProperty()
                .subscribe((before, showing) -> restore.getAndSet(showing ? Maximized.keep(owner) : () -> {})
                        .run());
        // On GTK, JavaFX opens a dialog in the screen's corner wherever it was told to.
        dialog.setOnShown(event -> Platform.runLater(() -> {
            // The window itself does not have its size yet.
            DialogPane pane = dialog.getDialogPane();
            double width = pane.prefWidth(-1);
            dialog.setX(owner.getX() + (owner.getWidth() - width) / 2);
            dialog.setY(owner.getY() + Math.max(0, owner.getHeight() - pane.prefHeight(width)) / 4);
        }));
    }

    private Alert alert(Alert.AlertType type, String headline, String detail) {
        Alert alert = new Alert(type);
        attach(alert);
        alert.setHeaderText(headline);
        alert.setGraphic(
                Nodes.styled(new FontIcon("fth-alert-circle"), type == Alert.AlertType.ERROR ? "error" : "caution"));
        Label text = Nodes.paragraph(detail);
        text.setPrefWidth(460);
        alert.getDialogPane().setContent(text);
        return alert;
    }
}
