package dev.isobar.app.shell;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.shell.settings.FramePlacement;
import dev.isobar.app.shell.settings.WindowSettings;
import dev.isobar.app.shell.settings.WindowStore;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;

/** Puts the window back as the user left it, and saves each change to its place, panes, theme and files. */
final class WindowRestorer {

    private final Stage stage;
    private final WindowStore windowStore;
    private final List<Dock> docks;
    private final PauseTransition pause = new PauseTransition(Duration.seconds(1));

    WindowRestorer(Stage stage, WindowStore windowStore, List<Dock> docks) {
        this.stage = stage;
        this.windowStore = windowStore;
        this.docks = docks;
    }

    /** Call it before the stage is shown. */
    void start(Appearance appearance) {
        WindowSettings before = windowStore.settings().getValue();
        appearance.choice().set(before.theme());
        appearance.choice().subscribe((earlier, theme) -> windowStore.change(now -> now.withTheme(theme)));
        place(before);
        holdSize();
        pause.setOnFinished(event -> saveLayout());
        Stream.concat(
                        Stream.of(stage.xProperty(), stage.yProperty(), stage.widthProperty(), stage.heightProperty()),
                        docks.stream().flatMap(dock -> Stream.of(dock.size(), dock.wanted())))
                .forEach(value -> value.addListener((changed, earlier, now) -> pause.playFromStart()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> saveLayout());
    }

    static MenuItem recentMenu(WindowStore windowStore, Consumer<Path> open) {
        Menu menu = new Menu("Open Recent");
        windowStore.settings().map(WindowSettings::recent).subscribe(files -> {
            menu.setDisable(files.isEmpty());
            menu.getItems()
                    .setAll(files.stream()
                            .map(file -> new Action(
                                    TopologyFile.nameOf(file) + " – " + file.getParent(), () -> open.accept(file)))
                            .map(Action::menuItem)
                            .toList());
        });
        return menu;
    }

    private void place(WindowSettings before) {

        before.frame()
                .ifPresent(frame -> Screen.getScreensForRectangle(frame).stream()
                        .findFirst()
                        .map(Screen::getVisualBounds)
                        .map(screen -> FramePlacement.within(screen, frame))
                        .ifPresent(fitted -> {
                            stage.setWidth(fitted.getWidth());
                            stage.setHeight(fitted.getHeight());
                            stage.setX(fitted.getMinX());
                            stage.setY(fitted.getMinY());
                            stage.setMaximized(false);
                        }));
        stage.setMaximized(stage.isMaximized() || before.maximized());
        for (Dock dock : docks) {
            Optional.ofNullable(before.panes().get(dock.side())).ifPresent(pane -> {
                dock.resizeTo(pane.size(), dock.side().isVertical() ? stage.getWidth() : stage.getHeight());
                dock.wanted().set(pane.shown());
            });
        }
    }

    /** On a busy machine, GTK can report its own default of 200 by 200 after the window has been given its size. */
    private void holdSize() {
        double width = stage.getWidth();
        double height = stage.getHeight();
        stage.setMinWidth(FramePlacement.SMALLEST);
        stage.setMinHeight(FramePlacement.SMALLEST);
        stage.widthProperty().subscribe((before, now) -> {
            if (now.doubleValue() < FramePlacement.SMALLEST / 2) {
                Platform.runLater(() -> {
                    stage.setWidth(width);
                    stage.setHeight(height);
                });
            }
        });
    }

    private void saveLayout() {
        pause.stop();
        if (!stage.isIconified()) {
            Optional<Rectangle2D> frame = stage.isMaximized() || stage.isFullScreen()
                    ? Optional.empty()
                    : Optional.of(new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight()));
            Map<Side, WindowSettings.Pane> panes = docks.stream()
                    .collect(toMap(
                            Dock::side,
                            dock -> new WindowSettings.Pane(
                                    dock.size().intValue(), dock.wanted().get())));
            windowStore.change(now -> now.withLayout(frame, panes));
        }
    }
}
