package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class WiringTest extends WindowTest {
    @Test
    void eitherEndOfAWireIsDraggedElsewhereAndEscapePutsItBack() throws Exception {
        startSample();
        Point2D input = user.between("count", "output", 1);

        user.startDrag(input, user.middleOf("late"), MouseButton.PRIMARY);
        user.robot.push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        user.drag(user.between("count", "output", 0.3), user.middleOf("late"));
        user.seesWires("flights → late", "late → count", "late → output");
        user.drag(input, user.middleOf("flights").add(0, 120));
        user.drag(user.between("flights", "late", 1), user.middleOf("output"));

        user.seesWires("flights → output", "late → count", "late → output");
        user.menu("Edit", "Undo Reconnect");
        user.shortcut(KeyCode.Z);
        user.seesWires("flights → late", "late → count", "count → output");
        user.sees(".inspector", "count → output");
    }

    @Test
    void aCardDroppedOnAWireIsSplicedInAndTheOthersMakeRoom() throws Exception {
        startSample();
        Position count = user.positionOf("count");

        user.drag(user.paletteEntry("filter"), user.between("late", "count", 0.5));

        user.seesWires("flights → late", "late → filter", "filter → count", "count → output");
        assertThat(user.positionOf("filter")).isEqualTo(count);
        assertThat(user.positionOf("count")).isEqualTo(count.plus(320, 0));
        user.menu("Edit", "Undo Add filter");
        assertThat(user.positionOf("count")).isEqualTo(count);

        user.place("compute", 300, 70);
        user.drag(user.middleOf("compute"), user.between("flights", "late", 0.5));
        user.seesWires("flights → compute", "compute → late", "late → count", "count → output");
        user.menu("Edit", "Undo Insert compute");
        user.seesWires("flights → late", "late → count", "count → output");
    }

    @Test
    void aWireDroppedOnEmptyCanvasOffersWhatCouldFollowAndSoDoesADoubleClick() throws Exception {
        startSample();

        user.drag(user.port("late", 1), user.middleOf("count").add(0, 130));
        user.pick("log");
        user.doubleClick(user.onCanvas(120, 60));
        user.pick("file source");

        user.seesCards("flights", "late", "count", "output", "log-sink", "file-source");
        user.seesWires("flights → late", "late → count", "count → output", "late (errors) → log-sink");
    }

    @Test
    void portsAndWiresShowTheirFieldsOnHover() throws Exception {
        startSample();

        hover(user.between("count", "output", 0.3));
        user.sees(".tooltip", "count → output", "origin: string", "count: long");
        hover(user.port("flights", 1));
        user.sees(".tooltip", "Stream errors of flights", "line: long");
    }

    private void hover(Point2D point) {
        user.moveTo(point.add(0, 1));
        user.moveTo(point);
    }
}
