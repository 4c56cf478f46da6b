package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.layout.CardSize;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ArrangingTest extends WindowTest {
    @Test
    void cutCardsTravelAsTextWithTheirWiresAndParametersAndUndoSelectsThemAgain() throws Exception {
        startSample();
        user.select("flights");
        user.shortcut(KeyCode.SHIFT, KeyCode.RIGHT);

        user.shortcut(KeyCode.X);
        user.seesCards("count", "output");
        user.menu("Edit", "Undo Cut");
        user.seesSelected("flights", "late");
        String text = User.ask(() -> Clipboard.getSystemClipboard().getString());
        assertThat(TopologyFile.parse(Path.of("copy"), text).topology().parameters())
                .containsOnlyKeys("input");
        user.shortcut(KeyCode.N);
        user.shortcut(KeyCode.V);

        user.sees(".pages .tab", "untitled •");
        user.seesSelected("flights", "late");
        user.seesWires("flights → late");
    }

    @Test
    void aSourcePastedIntoANewTopologyAndSavedInItsProjectReadsTheSameFile() throws Exception {
        Files.copy(User.FLIGHTS, folder.resolve("flights.csv"));
        Files.copy(User.FLIGHTS.resolveSibling("flight-delays.topology.yaml"), folder.resolve("delays.topology.yaml"));
        user = new User(workflows, temporary, Optional.of(folder));
        user.seesCards("flights", "late", "count", "output");
        user.select("flights");
        user.shortcut(KeyCode.C);
        user.shortcut(KeyCode.N);
        user.shortcut(KeyCode.V);
        user.seesSelected("flights");

        Path copy = folder.resolve("copy.topology.yaml");
        user.chooses.add(copy);
        user.shortcut(KeyCode.S);

        user.eventually(() -> assertThat(copy).content().contains("  input: flights.csv\n"));
    }

    @Test
    void textThatIsNoTopologyIsNotPasted() throws Exception {
        startSample();
        user.robot.interact(
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, "a shopping list")));

        user.menu("Edit", "Paste");

        user.sees(".dialog-pane", "The clipboard holds no components");
    }

    @Test
    void theCanvasMenuDuplicatesACardBelowItselfAndTwoCardsAreAligned() throws Exception {
        startSample();
        Position late = user.positionOf("late");

        user.moveTo(user.middleOf("late"));
        user.robot.clickOn(MouseButton.SECONDARY);
        user.click(user.find(".menu-item", "Duplicate"));
        user.seesSelected("late-2");
        assertThat(user.positionOf("late-2")).isEqualTo(late.plus(0, 180));
        user.shortcut(KeyCode.SHIFT, KeyCode.RIGHT);
        user.command("align in a row");

        user.eventually(() -> assertThat(user.texts(".pages .tab")).contains("delays •"));
        assertThat(user.positionOf("count").y()).isEqualTo(late.y() + 180);
    }

    @Test
    void aDraggedCardLinesUpWithOneThatIsOffTheGrid() throws Exception {
        startSample(yaml -> yaml.replaceFirst("(  output: \\{x: \\d+, y: )\\d+", "$1333"));
        double down = user.middleOf("output").getY() - user.middleOf("count").getY();

        user.startDrag(user.middleOf("count"), user.middleOf("count").add(0, down + 2), MouseButton.PRIMARY);
        user.find(".guide");
        user.robot.release(MouseButton.PRIMARY);

        assertThat(user.positionOf("count").y()).isEqualTo(333);
    }

    @Test
    void aCardDraggedPastTheEdgePullsTheViewAlong() throws Exception {
        startSample();
        Node card = user.card("flights");

        user.startDrag(user.middleOf("flights"), user.onCanvas(-60, 200), MouseButton.PRIMARY);

        user.eventually(() -> assertThat(card.getLayoutX()).isLessThan(-600));
    }

    @Test
    void aNoteIsWrittenMovedFoundAndSaved() throws Exception {
        Path file = startSample();

        user.shortcut(KeyCode.SHIFT, KeyCode.K);
        user.robot.write("Ask ops", 0).push(KeyCode.ESCAPE);
        user.select("flights");
        Point2D note = user.robot.point(user.find(".note", "Ask ops")).query();
        Position before = save(file).notes().get(0).position();
        user.drag(note, note.add(-100, 0));
        user.select("flights");
        user.shortcut(KeyCode.F);
        user.pick("ask ops");

        user.sees(".inspector", "For readers");
        assertThat(save(file).notes()).singleElement().satisfies(saved -> {
            assertThat(saved.text()).isEqualTo("Ask ops");
            assertThat(saved.position().x()).isLessThan(before.x());
        });
        user.robot.push(KeyCode.DELETE);
        user.seesNo(".note");
    }

    @Test
    void theMinimapComesWhenCardsAreOutOfViewAndLeadsToThem() throws Exception {
        startSample();
        user.seesNo(".minimap");
        user.command("actual size");
        Node map = user.find(".minimap");
        double before = user.middleOf("output").getX();

        user.click(User.ask(() -> map.localToScreen(135, 48)));

        assertThat(user.middleOf("output").getX()).isLessThan(before - 300);
    }

    @Test
    void theWholeDrawingIsExportedAsAPictureWhateverIsInView() throws Exception {
        startSample();
        Path png = folder.resolve("drawing.png");
        user.chooses.add(png);
        user.command("actual size");

        user.command("export as png");

        user.eventually(() -> assertThat(png).exists().binaryContent().endsWith(0xAE, 0x42, 0x60, 0x82));
        BufferedImage image = ImageIO.read(png.toFile());
        assertThat(image.getWidth()).isGreaterThan(2 * 4 * CardSize.WIDTH);
        assertThat(IntStream.range(0, image.getWidth()).map(x -> image.getRGB(x, 2 * 50) & 0xffffff))
                .as("the sink's tile")
                .contains(0x8250df);
    }
}
