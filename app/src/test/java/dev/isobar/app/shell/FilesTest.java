package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Settings;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class FilesTest extends WindowTest {
    @Test
    void theWelcomePageOpensASampleAndItsJavaIsOneKeyAway() throws Exception {
        start();

        Node sample = user.find(".sample", "flight-delays");
        user.click(User.ask(() -> sample.lookup(".open-sample")));
        user.seesCards("flights", "late", "count", "output");
        user.sees(".explorer", "flight-delays");
        user.shortcut(KeyCode.J);

        user.sees(".java .keyword", "class");
        assertThat(((CodeArea) user.find(".java")).getText()).contains("TopologyBuilder", "delay > 15");
    }

    @Test
    void closingAsksAboutUnsavedChanges() throws Exception {
        Path file = startSample();
        user.type("Workers", "3");

        user.closeWindow();
        user.press("Cancel");
        assertThat(user.windowIsOpen()).isTrue();
        user.closeWindow();
        user.click(user.find(
                ".dialog-pane .button", node -> ((Button) node).getText().equals("Save")));

        user.eventually(() -> assertThat(user.windowIsOpen()).isFalse());
        assertThat(TopologyFile.read(file).topology().settings().get(Settings.Setting.WORKERS))
                .isEqualTo(3);
    }

    @Test
    void aFileThatChangedOnDiskIsOverwrittenOnlyOnRequest() throws Exception {
        Path file = startSample();
        String theirs = Files.readString(file).replace("delay > 15", "delay > 99");
        user.enter("Workers", "3");
        Files.writeString(file, theirs);
        user.shortcut(KeyCode.S);
        user.sees(".dialog-pane", "delays.topology.yaml has changed on disk");
        assertThat(file).hasContent(theirs);
        user.press("Overwrite");

        user.eventually(() -> assertThat(user.texts(".pages .tab")).contains("delays"));
        assertThat(file).content().contains("delay > 15", "topology.workers: 3");
    }

    @Test
    void savedElsewhereADrawingStillReadsTheSameInput() throws Exception {
        startSample();
        Path elsewhere = Files.createDirectory(folder.resolveSibling("elsewhere"));
        user.chooses.add(elsewhere.resolve("copy"));

        user.menu("File", "Save As…");

        user.sees(".explorer", "elsewhere", "copy");
        assertThat(TopologyFile.read(elsewhere.resolve("copy.topology.yaml"))
                        .topology()
                        .parameters())
                .containsEntry("input", folder.resolve("flights.csv").toString())
                .containsEntry("output", "late-flights.jsonl");
    }

    @Test
    void aFileWithNoPositionsIsLaidOutAndIsNotUnsaved() throws Exception {
        startSample(yaml -> yaml.substring(0, yaml.indexOf("layout:")));

        assertThat(Stream.of("flights", "late", "count", "output")
                        .map(id -> user.positionOf(id).x()))
                .isSorted()
                .doesNotHaveDuplicates();
        user.shortcut(KeyCode.W);
        user.sees(".welcome", "New Topology");
    }

    @Test
    void theViewMenuSwitchesTheTheme() throws Exception {
        startSample();
        Region canvas = (Region) user.find(".canvas");
        DoubleSupplier brightness =
                () -> ((Color) canvas.getBackground().getFills().get(0).getFill()).getBrightness();

        user.menu("View", "Dark");
        user.eventually(() -> assertThat(brightness.getAsDouble()).isLessThan(0.2));

        user.menu("View", "Light");
        user.eventually(() -> assertThat(brightness.getAsDouble()).isGreaterThan(0.9));
    }
}
