package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.model.Position;
import java.nio.file.Files;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

/** A drawing that has too many cards for each to have nodes. */
class LargeDrawingTest extends WindowTest {
    private CanvasView canvas;

    @Test
    void fromAfarItIsPaintedAndCanBeEditedAndUpCloseOnlyWhatIsInViewHasNodes() throws Exception {
        Files.writeString(
                folder.resolve("chain.topology.yaml"),
                withAChainOf96Filters(Files.readString(User.FLIGHTS.resolveSibling("flight-delays.topology.yaml"))));
        Files.copy(User.FLIGHTS, folder.resolve("flights.csv"));
        user = new User(workflows, folder, Optional.of(folder));
        canvas = (CanvasView) user.find(".canvas");
        user.moveTo(user.onCanvas(2, 2));
        user.seesNo(".component");
        Point2D before = User.ask(() -> card("step-40").middle());
        Point2D below = before.add(0, 160);
        Color paper = colourAt(below);
        Color face = colourAt(before);
        assertThat(face).isNotEqualTo(paper);

        user.drag(onScreen(before), onScreen(below));
        user.seesSelected("step-40");
        user.moveTo(user.onCanvas(2, 2));
        user.seesNo(".component");
        assertThat(User.ask(() -> card("step-40").position())).isEqualTo(new Position(1280, 1520));
        assertThat(colourAt(below)).isEqualTo(face);
        assertThat(colourAt(before.subtract(0, 30))).isNotEqualTo(face);

        user.command("Actual Size");
        user.shortcut(KeyCode.RIGHT);
        user.find(".wire-label");
        assertThat(User.ask(() -> user.shown(".component").count())).isBetween(1L, 30L);
    }

    private static String withAChainOf96Filters(String sample) {
        String steps = IntStream.range(0, 96)
                .mapToObj(n ->
                        "  step-%d: {type: filter, inputs: [{from: %s, grouping: shuffle}], properties: {condition: delay > 1}}\n"
                                .formatted(n, n == 0 ? "late" : "step-" + (n - 1)))
                .collect(Collectors.joining());
        String places = IntStream.range(0, 96)
                .mapToObj(n -> "  step-%d: {x: %d, y: %d}\n".formatted(n, n % 12 * 320, 400 + n / 12 * 320))
                .collect(Collectors.joining());
        return sample.replace("\nlayout:\n", steps + "\nlayout:\n" + places);
    }

    private DiagramCard card(String id) {
        return canvas.diagram().card(id);
    }

    private Point2D onScreen(Point2D at) {
        return User.ask(() -> canvas.localToScreen(canvas.sceneToLocal(canvas.inScene(at))));
    }

    private Color colourAt(Point2D at) {
        return User.ask(() -> {
            Point2D pixel = canvas.inScene(at);
            return canvas.getScene().snapshot(null).getPixelReader().getColor((int) pixel.getX(), (int) pixel.getY());
        });
    }
}
