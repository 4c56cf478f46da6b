package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class CanvasTest extends WindowTest {
    @Test
    void aComponentLandsOnTheGridWhereItIsDroppedAndNowhereElse() throws Exception {
        startEmpty();

        user.drag(user.paletteEntry("filter"), user.paletteEntry("filter").add(30, -30));
        user.startDrag(user.paletteEntry("count"), user.onCanvas(300, 200), MouseButton.PRIMARY);
        user.sees(".ghost", "Running count");
        user.robot.push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        user.place("file-source", 207, 163);

        user.seesCards("file-source");
        user.seesSelected("file-source");
        assertThat(user.positionOf("file-source")).isEqualTo(new Position(100, 100));
    }

    @Test
    void aDoubleClickOrASearchAddsAComponentWiredToTheSelectedOne() throws Exception {
        startEmpty();

        user.doubleClick(user.paletteEntry("file-source"));
        user.enter("Search components", "running c");

        user.seesCards("file-source", "count");
        user.sees(".wire-label", "shuffle");
        user.menu("Edit", "Undo Add count");
        user.seesCards("file-source");
        user.seesNo(".wire");
    }

    @Test
    void eachPortWiresItsOwnStreamAndASpoutTakesNoWire() throws Exception {
        Path file = startSample();

        user.wire("late", "flights");
        user.startDrag(user.port("flights", 0), user.middleOf("count"), MouseButton.PRIMARY);
        user.robot.push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        user.drag(user.port("flights", 1), user.middleOf("output"));

        user.sees(".inspector", "flights → output", "Stream errors");
        assertThat(save(file).wires())
                .hasSize(4)
                .extracting(Wire::id)
                .contains(new Wire.Id("flights", "errors", "output"));
    }

    @Test
    void aMarqueeSelectsCardsThatThenMoveAsOneStep() throws Exception {
        startSample();
        Position late = user.positionOf("late");
        Position count = user.positionOf("count");

        user.drag(user.middleOf("late").add(0, -90), user.middleOf("count"));
        user.seesSelected("late", "count");
        user.drag(user.middleOf("late"), user.middleOf("late").add(0, 100));

        int down = user.positionOf("late").y() - late.y();
        assertThat(down).isGreaterThanOrEqualTo(100);
        assertThat(down % 20).isZero();
        assertThat(user.positionOf("count")).isEqualTo(count.plus(0, down));
        user.shortcut(KeyCode.Z);
        assertThat(List.of(user.positionOf("late"), user.positionOf("count"))).containsExactly(late, count);
        user.menu("Edit", "Redo Move");
        assertThat(user.positionOf("late")).isEqualTo(late.plus(0, down));
    }

    @Test
    void escapePutsADraggedCardBack() throws Exception {
        startSample();
        Position before = user.positionOf("late");

        user.startDrag(user.middleOf("late"), user.middleOf("late").add(40, 90), MouseButton.PRIMARY);
        assertThat(user.positionOf("late")).isNotEqualTo(before);
        user.robot.push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);

        assertThat(user.positionOf("late")).isEqualTo(before);
        user.eventually(() -> assertThat(user.texts(".pages .tab")).contains("delays"));
    }

    @Test
    void deleteRemovesTheSelectedCardsWithTheirWiresAndUndoBringsThemBack() throws Exception {
        startSample();

        user.select("late");
        user.robot.press(KeyCode.SHIFT);
        user.click(user.middleOf("output"));
        user.robot.release(KeyCode.SHIFT);
        user.robot.push(System.getProperty("os.name").startsWith("Mac") ? KeyCode.BACK_SPACE : KeyCode.DELETE);

        user.seesCards("flights", "count");
        user.seesNo(".wire");
        user.shortcut(KeyCode.Z);
        user.seesCards("flights", "late", "count", "output");
        user.sees(".wire-label", "fields: origin");
    }

    @Test
    void theViewPansAndZoomsLosesDetailFromAfarAndFitsAgain() throws Exception {
        startSample();
        Bounds fitted = user.boundsOf("output");
        assertThat(fitted.getMaxX())
                .isLessThan(user.onCanvas(
                                User.ask(() -> user.shown(".canvas")
                                        .findFirst()
                                        .orElseThrow()
                                        .getLayoutBounds()
                                        .getWidth()),
                                0)
                        .getX());

        user.startDrag(user.onCanvas(300, 60), user.onCanvas(250, 100), MouseButton.SECONDARY);
        user.robot.release(MouseButton.SECONDARY);
        assertThat(user.boundsOf("output").getMinY() - fitted.getMinY()).isBetween(39.0, 41.0);

        user.robot.press(KeyCode.CONTROL).scroll(2, VerticalDirection.DOWN).release(KeyCode.CONTROL);
        assertThat(user.boundsOf("output").getWidth()).isNotEqualTo(fitted.getWidth());
        IntStream.range(0, 5).forEach(step -> user.shortcut(KeyCode.MINUS));
        user.seesNo(".wire-label");
        user.seesCards("flights", "late", "count", "output");

        user.shortcut(KeyCode.DIGIT0);
        user.sees(".wire-label", "fields: origin");
        assertThat(user.boundsOf("output")).isEqualTo(fitted);
    }

    @Test
    void anEditLeavesTheNodesOfOtherCardsAlone() throws Exception {
        startSample();
        Node untouched = user.card("flights");
        Node itsIcon = User.ask(() -> untouched.lookup(".icon-tile"));

        user.select("count");
        user.enter("Executors", "5");

        user.seesOnCard("count", "×5");
        assertThat(user.card("flights")).isSameAs(untouched);
        assertThat(User.ask(() -> untouched.lookup(".icon-tile"))).isSameAs(itsIcon);
    }
}
