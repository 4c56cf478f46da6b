package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.shell.settings.WindowStore;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.fxmisc.richtext.CodeArea;
import org.testfx.api.FxToolkit;

/** Someone at a window of their own, who makes real gestures. */
final class User extends WindowReader implements AutoCloseable {
    static final Path SAMPLES = Path.of("..", "samples").toAbsolutePath().normalize();
    static final Path FLIGHTS = SAMPLES.resolve("flight-delays/flights.csv");

    /** What the platform's file choosers will answer, in turn. */
    final Queue<Path> chooses = new ConcurrentLinkedQueue<>();

    /** What the desktop was asked to show. */
    final Queue<String> notifications = new ConcurrentLinkedQueue<>();

    private final Stage stage;
    private final WindowStore windowStore;

    User(Workflows workflows, Path folder, Optional<Path> project) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Appearance.loadFonts();
        windowStore = new WindowStore(new Home(folder.resolveSibling("home")));
        FileChoosers choosers = new FileChoosers() {
            @Override
            public Optional<Path> open(String title, Path start) {
                return Optional.ofNullable(chooses.poll());
            }

            @Override
            public Optional<Path> save(String title, Path start, String name) {
                return Optional.ofNullable(chooses.poll());
            }
        };
        stage = ask(() -> {
            Platform.setImplicitExit(false);
            Stage fresh = new Stage();
            new Workbench(
                            fresh,
                            new WindowEnvironment(
                                    workflows,
                                    windowStore,
                                    choosers,
                                    (title, body) -> notifications.add(title + "\n" + body),
                                    folder,
                                    Optional.of(new Samples(SAMPLES, folder.resolve("samples"), false)),
                                    false))
                    .show(project);
            fresh.requestFocus();
            return fresh;
        });
    }

    Point2D paletteEntry(String type) {
        Node entry = find("#palette-" + type);
        scrollTo(entry);
        return robot.point(entry).query();
    }

    /** Presses and moves, and keeps the button down. */
    void startDrag(Point2D from, Point2D to, MouseButton button) {
        moveTo(from);
        robot.press(button);
        moveTo(from.midpoint(to));
        moveTo(to);
    }

    void drag(Point2D from, Point2D to) {
        startDrag(from, to, MouseButton.PRIMARY);
        robot.release(MouseButton.PRIMARY);
    }

    void place(String type, double x, double y) {
        drag(paletteEntry(type), onCanvas(x, y));
    }

    void wire(String from, String to) {
        drag(port(from, 0), middleOf(to));
    }

    void click(Point2D point) {
        moveTo(point);
        robot.clickOn(MouseButton.PRIMARY);
    }

    void click(Node node) {
        scrollTo(node);
        click(robot.point(node).query());
    }

    void doubleClick(Point2D point) {
        moveTo(point);
        // In one go: TestFX waits for the window between clicks, which on a busy machine makes two single ones.
        robot.interact(() -> {
            Robot hand = new Robot();
            hand.mouseClick(MouseButton.PRIMARY);
            hand.mouseClick(MouseButton.PRIMARY);
        });
    }

    void select(String id) {
        click(middleOf(id));
        seesSelected(id);
    }

    void press(String button) {
        click(find(".button", node -> button.equals(((Labeled) node).getText())));
    }

    /** Types into the list that is open, and takes its first offer. */
    void pick(String text) {
        find(".picker");
        robot.write(text, 0).push(KeyCode.ENTER);
    }

    /** Runs an action from the command list. */
    void command(String name) {
        shortcut(KeyCode.SHIFT, KeyCode.P);
        pick(name);
    }

    /** A point between the middles of two cards, which is on their wire where they are level. */
    Point2D between(String from, String to, double share) {
        Bounds target = boundsOf(to);
        return port(from, 0).interpolate(new Point2D(target.getMinX(), target.getCenterY()), share);
    }

    void seesWires(String... wires) {
        eventually(() -> assertThat(
                        shown(".wire").map(wire -> wire.getAccessibleText().replace("Wire ", "")))
                .containsExactlyInAnyOrder(wires));
    }

    void shortcut(KeyCode... keys) {
        robot.press(KeyCode.SHORTCUT).push(keys).release(KeyCode.SHORTCUT);
    }

    TextField field(String name) {
        return (TextField) find(".text-field", node -> name.equals(node.getAccessibleText()));
    }

    CodeArea expression(String name) {
        return (CodeArea) find(".expression", node -> name.equals(node.getAccessibleText()));
    }

    /** Replaces a field's text, and leaves the cursor there. */
    void type(String name, String text) {
        Node field = find(".text-input", node -> name.equals(node.getAccessibleText()));
        click(field);
        robot.interact(
                field instanceof CodeArea expression ? expression::selectAll : ((TextInputControl) field)::selectAll);
        robot.targetWindow(field).write(text, 0);
    }

    void enter(String name, String text) {
        type(name, text);
        robot.push(KeyCode.ENTER);
    }

    void menu(String menu, String item) {
        click(find(".menu-bar .menu-button", menu));
        click(find(".menu-item", item));
    }

    /** Lays the window's content out at this size. The headless screen cannot hold a larger window, nor the pointer leave it. */
    void resizeWindow(int width, int height) {
        robot.interact(() -> stage.getScene().getRoot().resize(width, height));
    }

    void closeWindow() {
        robot.interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    }

    boolean windowIsOpen() {
        return stage.isShowing();
    }

    @Override
    public void close() {
        robot.release(new KeyCode[0]).release(new MouseButton[0]);
        robot.interact(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        windowStore.close();
    }

    void moveTo(Point2D point) {
        robot.robotContext().getMouseRobot().move(point);
    }

    private void scrollTo(Node node) {
        robot.interact(() -> Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(ScrollPane.class::isInstance)
                .map(ScrollPane.class::cast)
                .findFirst()
                .ifPresent(pane -> {
                    double hidden = pane.getContent().getLayoutBounds().getHeight()
                            - pane.getViewportBounds().getHeight();
                    double y = pane.getContent()
                            .sceneToLocal(node.localToScene(0, 0))
                            .getY();
                    pane.setVvalue(hidden > 0 ? Math.min(1, Math.max(0, y - pane.getHeight() / 2) / hidden) : 0);
                    pane.layout();
                }));
    }
}
