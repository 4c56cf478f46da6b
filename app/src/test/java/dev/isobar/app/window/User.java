package dev.isobar.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.look.Appearance;
import dev.isobar.app.run.Runner;
import dev.isobar.model.Position;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.shape.Circle;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** Someone at the window: makes real gestures, and reads what is on the screen. */
final class User implements AutoCloseable {
    static final Path SAMPLES = Path.of("..", "samples").toAbsolutePath().normalize();
    static final Path FLIGHTS = SAMPLES.resolve("flight-delays/flights.csv");

    private static final long PATIENCE_SECONDS = 120;

    final FxRobot robot = new FxRobot();
    /** What the platform's file choosers will answer, in turn. */
    final Queue<Path> chooses = new ConcurrentLinkedQueue<>();

    private final Stage stage;

    User(Runner runner, Path folder, Optional<Path> project) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Appearance.loadFonts();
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
            new Workbench(fresh, new Surroundings(runner, choosers, folder, Optional.of(SAMPLES), false)).show(project);
            fresh.requestFocus();
            return fresh;
        });
    }

    /** Reads the window on its own thread. */
    static <T> T ask(Callable<T> question) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE_SECONDS * 1000, question);
    }

    /** Waits until the assertions, which run on the window's thread, hold. */
    void eventually(Runnable assertions) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (true) {
            Optional<AssertionError> failure = ask(() -> {
                try {
                    assertions.run();
                    return Optional.empty();
                } catch (AssertionError notYet) {
                    return Optional.of(notYet);
                }
            });
            if (failure.isEmpty()) {
                return;
            }
            if (System.nanoTime() > deadline) {
                throw failure.get();
            }
            robot.sleep(40);
        }
    }

    /** Waits until each piece of text is part of something that is shown within the selector. */
    void sees(String selector, String... pieces) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(pieces));
    }

    void seesNo(String selector) {
        eventually(() -> assertThat(shown(selector)).isEmpty());
    }

    void seesOnCard(String id, String... pieces) {
        Node card = card(id);
        eventually(() -> assertThat(textsIn(card).toList()).contains(pieces));
    }

    void seesCards(String... ids) {
        eventually(() -> assertThat(texts(".component .name")).containsExactlyInAnyOrder(ids));
    }

    void seesSelected(String... ids) {
        eventually(() -> assertThat(
                        shown(".component").filter(card -> is(card, "selected")).map(User::nameOf))
                .containsExactlyInAnyOrder(ids));
    }

    List<String> texts(String selector) {
        return shown(selector).flatMap(User::textsIn).toList();
    }

    Stream<Node> shown(String selector) {
        return Window.getWindows().stream()
                .flatMap(window -> window.getScene().getRoot().lookupAll(selector).stream())
                .filter(User::isShown);
    }

    Node find(String selector, Predicate<Node> test) {
        AtomicReference<Node> found = new AtomicReference<>();
        eventually(() -> {
            found.set(shown(selector)
                    .filter(test)
                    .filter(node -> !node.isDisabled())
                    .findFirst()
                    .orElse(null));
            assertThat(found.get()).as("%s among %s", selector, texts(selector)).isNotNull();
            found.get().getScene().getRoot().applyCss();
            found.get().getScene().getRoot().layout();
        });
        return found.get();
    }

    Node find(String selector) {
        return find(selector, node -> true);
    }

    Node find(String selector, String text) {
        return find(selector, node -> textsIn(node).anyMatch(shown -> shown.contains(text)));
    }

    Node card(String id) {
        return find(".component", card -> nameOf(card).equals(id));
    }

    /** A card's place on the screen. */
    Bounds boundsOf(String id) {
        Node card = card(id);
        return ask(() -> card.localToScreen(card.lookup(".face").getBoundsInLocal()));
    }

    /** A card's place on the drawing. */
    Position positionOf(String id) {
        Node card = card(id);
        return ask(() -> new Position((int) card.getLayoutX(), (int) card.getLayoutY()));
    }

    Point2D middleOf(String id) {
        Bounds bounds = boundsOf(id);
        return new Point2D(bounds.getCenterX(), bounds.getCenterY());
    }

    /** A point of the canvas, from its top left corner. */
    Point2D onCanvas(double x, double y) {
        Node canvas = find(".canvas");
        return ask(() -> canvas.localToScreen(x, y));
    }

    Point2D port(String id, int stream) {
        Node card = card(id);
        return ask(() -> card.lookupAll(".port.output").stream()
                .map(port -> port.localToScreen(((Circle) port).getCenterX(), ((Circle) port).getCenterY()))
                .sorted(Comparator.comparingDouble(Point2D::getY))
                .toList()
                .get(stream));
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
        robot.doubleClickOn(MouseButton.PRIMARY);
    }

    void select(String id) {
        click(middleOf(id));
        seesSelected(id);
    }

    void press(String button) {
        click(find(".button", node -> button.equals(((Labeled) node).getText())));
    }

    void shortcut(KeyCode... keys) {
        robot.press(KeyCode.SHORTCUT).push(keys).release(KeyCode.SHORTCUT);
    }

    TextField field(String name) {
        return (TextField) find(".text-field", node -> name.equals(node.getAccessibleText()));
    }

    /** Replaces a field's text, and leaves the cursor there. */
    void type(String name, String text) {
        TextField field = field(name);
        click(field);
        robot.interact(field::selectAll);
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

    void closeWindow() {
        robot.interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    }

    boolean windowIsOpen() {
        return stage.isShowing();
    }

    static boolean is(Node node, String state) {
        return node.getPseudoClassStates().contains(PseudoClass.getPseudoClass(state));
    }

    @Override
    public void close() {
        robot.release(new KeyCode[0]).release(new MouseButton[0]);
        robot.interact(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    }

    private void moveTo(Point2D point) {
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

    private static String nameOf(Node card) {
        return ((Label) card.lookup(".name")).getText();
    }

    private static Stream<String> textsIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node instanceof Labeled labeled) {
            return Stream.concat(
                    Stream.ofNullable(labeled.getText()),
                    Stream.ofNullable(labeled.getGraphic()).flatMap(User::textsIn));
        }
        if (node instanceof Text text) {
            return node instanceof FontIcon ? Stream.empty() : Stream.of(text.getText());
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(User::textsIn)
                : Stream.empty();
    }

    private static boolean isShown(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }
}
