package dev.isobar.app.kit.theme;

import static dev.isobar.app.kit.control.Nodes.label;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Theme;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import java.util.List;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.text.Font;
import javafx.stage.Stage;
import org.kordamp.ikonli.javafx.FontIcon;

/** The light or dark theme, which follows the system until the user chooses one. */
public final class Appearance {
    private static final List<String> FONTS =
            List.of("inter/Inter-Regular.otf", "inter/Inter-SemiBold.otf", "jetbrains_mono/JetBrainsMono-Regular.ttf");
    private static final List<String> STYLESHEETS = List.of(
            "window.css",
            "canvas.css",
            "panes.css",
            "clusters.css",
            "editing.css",
            "code.css",
            "folds.css",
            "groups.css",
            "history.css",
            "doctor.css",
            "results.css",
            "letters.css",
            "trace.css");

    /** What the View menu offers. */
    public enum Choice {
        SYSTEM("Follow the System"),
        LIGHT("Light"),
        DARK("Dark");

        private final String label;

        Choice(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        boolean isDark(boolean systemIsDark) {
            return this == SYSTEM ? systemIsDark : this == DARK;
        }
    }

    private final ObjectProperty<Choice> choice = new SimpleObjectProperty<>(Choice.SYSTEM);
    private final BooleanProperty systemIsDark;

    public Appearance(boolean systemIsDark) {
        this.systemIsDark = new SimpleBooleanProperty(systemIsDark);
    }

    /** Reads files, so call it before the window opens. */
    public static void loadFonts() {
        // The first icon searches every jar for icon packs.
        new FontIcon("fth-play");
        for (String font : FONTS) {
            Font.loadFont(Appearance.class.getResourceAsStream("/com/formdev/flatlaf/fonts/" + font), 13);
        }
    }

    public ObjectProperty<Choice> choice() {
        return choice;
    }

    /** Styles the stage's scene, and reads the system's theme again whenever the window regains the focus. */
    public void dress(Stage stage, Background background) {
        Scene scene = stage.getScene();
        dress(scene);

        stage.focusedProperty().subscribe((before, focused) -> {
            if (focused && choice.get() == Choice.SYSTEM) {
                background.run(SystemTheme::isDark, systemIsDark::set, failure -> {});
            }
        });
    }

    public void dress(Scene scene) {
        STYLESHEETS.forEach(name -> scene.getStylesheets()
                .add(requireNonNull(Appearance.class.getResource(name)).toExternalForm()));
        choice.subscribe(chosen -> apply(scene));
        systemIsDark.subscribe(dark -> apply(scene));
    }

    private void apply(Scene scene) {
        Nodes.state(scene.getRoot(), "dark", choice.get().isDark(systemIsDark.get()));
        useTheme(choice.get(), systemIsDark.get());
    }

    /** Call it before the first control is made, so that JavaFX does not load its default theme. */
    public static void useTheme(Choice choice, boolean systemIsDark) {
        Theme theme = choice.isDark(systemIsDark) ? new PrimerDark() : new PrimerLight();
        Application.setUserAgentStylesheet(theme.getUserAgentStylesheet());
    }
}
