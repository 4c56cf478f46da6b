package dev.isobar.app.design.problems;

import atlantafx.base.theme.Styles;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.model.edit.Edit;
import javafx.scene.control.Button;

/** The button that applies a quick fix. */
public final class FixButton {
    private FixButton() {}

    public static Button of(Document document, Edit fix) {
        Button button = new Action(fix.name(), () -> document.apply(fix))
                .icon("fth-tool")
                .button(Styles.SMALL, "fix");
        button.setMinWidth(0);
        return button;
    }
}
