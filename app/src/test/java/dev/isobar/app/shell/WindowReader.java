package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.shape.Circle;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.kordamp.ikonli.javafx.FontIcon;
import org.testfx.api.FxRobot;
import org.testfx.util.WaitForAsyncUtils;

/** Reads what is on the screen, and waits for it. */
class WindowReader {
    private static final long TIMEOUT_SECONDS = 120;

    final FxRobot robot = new FxRobot();

    /** Reads the window on its own thread. */
    static <T> T ask(Callable<T> question) {
        return WaitForAsyncUtils.waitForAsyncFx(TIMEOUT_SECONDS * 1000, question);
    }

    /** Waits until the assertions, which run on the window's thread, hold. */
    void eventually(Runnable assertions) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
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
        eventually(
                () -> assertThat(shown(".component").map(WindowReader::nameOf)).containsExactlyInAnyOrder(ids));
    }

    void seesSelected(String... ids) {
        eventually(() -> assertThat(
                        shown(".component").filter(card -> is(card, "selected")).map(WindowReader::nameOf))
                .containsExactlyInAnyOrder(ids));
    }

    List<String> texts(String selector) {
        return shown(selector).flatMap(WindowReader::textsIn).toList();
    }

    Stream<Node> shown(String selector) {
        return Window.getWindows().stream()
                .flatMap(window -> window.getScene().getRoot().lookupAll(selector).stream())
                .filter(WindowReader::isShown);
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

    static boolean is(Node node, String state) {
        return node.getPseudoClassStates().contains(PseudoClass.getPseudoClass(state));
    }

    private static String nameOf(Node card) {
        return ((Label) card.lookup(".name")).getText();
    }

    static Stream<String> textsIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node instanceof Labeled labeled) {
            return Stream.concat(
                    Stream.ofNullable(labeled.getText()),
                    Stream.ofNullable(labeled.getGraphic()).flatMap(WindowReader::textsIn));
        }
        if (node instanceof Text text) {
            return node instanceof FontIcon ? Stream.empty() : Stream.of(text.getText());
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(WindowReader::textsIn)
                : Stream.empty();
    }

    private static boolean isShown(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }
}
