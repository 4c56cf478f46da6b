package dev.isobar.app.welcome;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.styled;

import dev.isobar.app.action.Action;
import dev.isobar.app.background.Background;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.look.Logo;
import dev.isobar.workflows.Release;
import java.util.concurrent.Callable;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextArea;

/** The version, the licence and the third-party notices. */
public final class About {
    private About() {}

    public static Action action(Alerts alerts, Background background) {
        return new Action("About Isobar", () -> show(alerts, background));
    }

    private static void show(Alerts alerts, Background background) {
        TabPane texts = new TabPane(
                tab("Third-Party Notices", Release::notices, background), tab("Licence", Release::licence, background));
        texts.setMinSize(900, 400);
        texts.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        String platform = "A desktop IDE for Apache Storm, under the Apache License 2.0. Java %s, JavaFX %s."
                .formatted(System.getProperty("java.version"), System.getProperty("javafx.version"));
        Dialog<ButtonType> dialog = new Dialog<>();
        alerts.attach(dialog);
        dialog.getDialogPane()
                .setContent(column(
                        "about-isobar",
                        row(
                                "masthead",
                                Logo.of(48),
                                column("titles", label(Release.name(), "product"), paragraph(platform, "help"))),
                        growing(texts)));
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
