package dev.isobar.app.shell.welcome;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.theme.Logo;
import dev.isobar.workflows.Release;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;

/** The version, the licence and the third-party notices. */
public final class About {
    private About() {}

    public static Action action(Dialogs dialogs, Background background) {
        return new Action("About Isobar", () -> show(dialogs, background));
    }

    private static void show(Dialogs dialogs, Background background) {
        TabPane texts = new TabPane(
                tab("Third-Party Notices", Release::notices, background), tab("Licence", Release::licence, background));
        texts.setMinSize(900, 400);
        texts.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        String platform = "A desktop IDE for Apache Storm, under the Apache License 2.0. Java %s, JavaFX %s."
                .formatted(System.getProperty("java.version"), System.getProperty("javafx.version"));
        Dialog<ButtonType> dialog = new Dialog<>();
        dialogs.attach(dialog);
        Node titles = column("titles", label(Release.name(), "product"), paragraph(platform, "help"));
        dialog.getDialogPane().setContent(column("about-isobar", row("masthead", Logo.of(48), titles), growing(texts)));
        styled(dialog.getDialogPane(), "about-box");
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        dialog.show();
    }

    private static Tab tab(String title, Callable<String> text, Background background) {
        TextArea area = styled(new TextArea(), "terms");
        area.setEditable(false);
        area.setWrapText(true);
        area.setAccessibleText(title);
        background.run(text, area::setText, area::setText);
        return new Tab(title, area);
    }
}
