package dev.isobar.app.kit.dialog;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.state;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** A message or question above a page, which does not block the user's work. */
public final class Banner extends HBox {
    /** A message can quote a file, and must leave room for the page. */
    private static final int LONGEST = 600;

    public Banner() {
        getStyleClass().add("banner");
        hide();
    }

    public void warn(String text, Action... answers) {
        present(true, text, answers);
    }

    public void tell(String text, Action... answers) {
        present(false, text, answers);
    }

    public void hide() {
        Nodes.show(this, false);
    }

    private void present(boolean warning, String text, Action... answers) {
        state(this, "warning", warning);
        getChildren()
                .setAll(
                        new FontIcon(warning ? "fth-alert-triangle" : "fth-info"),
                        growing(paragraph(text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text)));
        Stream.of(answers).map(answer -> answer.button(Styles.SMALL)).forEach(getChildren()::add);
        Nodes.show(this, true);
    }
}
