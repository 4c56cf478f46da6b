package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.declaration.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class KeyboardTest extends WindowTest {
    @Test
    void theCommandListRunsWhatTheMenusHold() throws Exception {
        start();

        user.shortcut(KeyCode.SHIFT, KeyCode.P);
        user.sees(".picker", "New Topology", "File");
        assertThat(User.ask(() -> user.texts(".picker"))).doesNotContain("Save");
        user.robot.write("topology new", 0).push(KeyCode.ENTER);

        user.sees(".placeholder-note", "Start with a spout");
        user.seesNo(".picker");
    }

    @Test
    void aTopologyIsBuiltByKeyboardAlone() throws Exception {
        Files.writeString(folder.resolve("towns.csv"), "town,people\nOslo,709000\n");
        Path file = folder.resolve("towns.topology.yaml");
        start();
        user.chooses.add(file);
        user.shortcut(KeyCode.N);

        user.robot.write("f", 0);
        user.pick("ile source");
        user.robot.push(KeyCode.ENTER).push(KeyCode.TAB).write("towns.csv", 0).push(KeyCode.ENTER);
        user.seesOnCard("file-source", "town, people");
        user.robot.push(KeyCode.ESCAPE).write("f", 0);
        user.pick("ile sink");
        user.robot
                .push(KeyCode.ENTER)
                .push(KeyCode.TAB)
                .write("big.jsonl", 0)
                .push(KeyCode.ENTER)
                .push(KeyCode.ESCAPE);
        user.shortcut(KeyCode.LEFT);
        user.robot.write("f", 0);
        user.pick("ilter");
        user.robot.push(KeyCode.ENTER).push(KeyCode.TAB).write("pe", 0);
        user.sees(".suggestions", "people", "long");
        user.robot
                .push(KeyCode.ENTER)
                .write(" > 10", 0)
                .push(KeyCode.ENTER)
                .write("00", 0)
                .push(KeyCode.ENTER)
                .push(KeyCode.ESCAPE);
        Position before = user.positionOf("filter");
        user.robot.push(KeyCode.SHIFT, KeyCode.UP).push(KeyCode.UP);
        user.shortcut(KeyCode.E);
        user.pick("filter (errors) file-sink");

        user.seesWires("file-source → filter", "filter → file-sink", "filter (errors) → file-sink");
        user.sees(".problems", "No problems");
        Topology saved = save(file);
        assertThat(saved.positions()).containsEntry("filter", before.plus(0, -100));
        assertThat(saved.component("filter").orElseThrow().value(FilterType.CONDITION))
                .isEqualTo(new Value.Text("people > 1000"));
    }

    @Test
    void aWireIsFoundAndReconnectedFromLists() throws Exception {
        startSample();

        user.shortcut(KeyCode.F);
        user.pick("count → output");
        user.shortcut(KeyCode.E);
        user.pick("late → output");

        user.seesWires("flights → late", "late → count", "late → output");
    }

    @Test
    void everythingThatTakesTheFocusHasAName() throws Exception {
        startSample();

        for (String place : List.of("flights", "late", "count", "late → count")) {
            user.shortcut(KeyCode.F);
            user.pick(place);

            assertThat(User.ask(() -> user.shown("*")
                            .filter(node -> node.isFocusTraversable() && !(node instanceof TabPane))
                            .filter(node -> Objects.toString(
                                            node.getAccessibleText(),
                                            node instanceof Labeled labeled ? labeled.getText() : "")
                                    .isBlank())
                            .map(Node::toString)
                            .toList()))
                    .isEmpty();
        }
        assertThat(user.find(".canvas").getAccessibleText()).isEqualTo("Canvas, with the wire late → count selected");
    }
}
