package dev.isobar.app.shell;

import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.theme.Logo;
import dev.isobar.app.kit.theme.Toolkit;
import dev.isobar.workflows.interaction.Progress;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;

/** One row with the menus, the usual actions, the progress of a run, the cluster chooser and Run. */
final class TopBar extends HBox {
    TopBar(MenuBar menus, Actions actions, Node chooser, ObservableValue<Progress> progress) {
        getStyleClass().add("top-bar");
        setCache(Toolkit.drawsInSoftware());
        menus.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(Logo.of(20), menus, new Separator(Orientation.VERTICAL));
        for (Action action : List.of(actions.save, actions.undo, actions.redo, actions.showJava)) {
            getChildren().add(action.iconButton());
        }
        Node controls =
                row("run-controls", chooser, actions.run.button(Styles.SUCCESS, "run"), actions.stop.button("stop"));
        getChildren().addAll(new Spacer(), progress(progress), controls);
        lookupAll(".button").forEach(button -> button.setFocusTraversable(false));
    }

    private static Node progress(ObservableValue<Progress> progress) {
        Label step = label("", "help");
        ProgressBar bar = styled(new ProgressBar(0), Styles.SMALL);
        HBox view = row("run-progress", step, bar);
        progress.subscribe(now -> {
            view.setVisible(now != null);
            step.setText(now == null ? "" : now.step() + "…");
            bar.setProgress(now == null ? 0 : now.fraction());
        });
        return view;
    }
}
