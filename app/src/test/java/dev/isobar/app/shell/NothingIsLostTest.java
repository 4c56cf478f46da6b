package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class NothingIsLostTest extends WindowTest {
    @Test
    void unsavedWorkComesBackAfterAnUnaskedEndAndNotAfterItIsGivenUp() throws Exception {
        startSample();
        user.select("late");
        user.enter("Name", "slow");
        user.shortcut(KeyCode.N);
        user.robot.write("l", 0);
        user.pick("og");

        restart();
        user.sees(".pages .tab", "delays •", "untitled •");
        user.click(user.find(".pages .tab", "delays"));
        user.sees(".banner", "has recovered them");
        user.seesOnCard("slow", "delay > 15");
        user.menu("Edit", "Undo Recover");
        user.seesOnCard("late", "delay > 15");
        user.closeWindow();
        user.press("Don't Save");
        user.eventually(() -> assertThat(user.windowIsOpen()).isFalse());

        restart();
        assertThat(temporary.resolve("home/drafts")).isEmptyDirectory();
    }

    @Test
    void aChangeOnDiskIsLoadedUnlessThereAreUnsavedChanges() throws Exception {
        Path file = startSample();

        replace(file, "delay > 15", "delay > 60");
        user.seesOnCard("late", "delay > 60");
        user.type("Workers", "3");
        replace(file, "delay > 60", "delay > 90");
        user.sees(".banner", "has changed on disk, and you have unsaved changes");
        user.seesOnCard("late", "delay > 60");
        user.press("Reload");
        user.seesOnCard("late", "delay > 90");
        user.menu("Edit", "Undo Reload");
        replace(file, "delay > 90", "delay > 99");
        user.press("Keep Mine");

        assertThat(save(file).settings().get(Settings.Setting.WORKERS)).isEqualTo(3);
        assertThat(file).content().contains("delay > 60");
    }

    @Test
    void aDrawingOutlivesItsFileBeingBrokenOrDeleted() throws Exception {
        Path file = startSample();

        replace(file, "components:", "<<<<<<< HEAD\ncomponents:");
        user.sees(".banner", "cannot be read. Line ", "Open as Text");
        Files.delete(file);
        user.sees(".banner", "was moved or deleted");

        assertThat(save(file).components()).hasSize(4);
        user.seesNo(".banner");
    }

    @Test
    void aBrokenFileOpensAsTextAtItsLineAndAsADrawingOnceMendedAndKeepsItsLineEnds() throws Exception {
        Path file = Files.writeString(
                folder.resolve("bad.topology.yaml"), "isobar: 1\r\ncomponents:\r\n  a:\r\n    type: fliter\r\n");
        user = new User(workflows, folder, Optional.of(file));
        user.sees(".banner", "Line 4: Unknown type \"fliter\"");
        user.sees(".faulty", "type: fliter");
        user.robot.push(KeyCode.END).write("x", 0);

        restart();
        user.sees(".faulty", "type: fliterx");
        user.robot.push(KeyCode.END).eraseText(6).write("ilter", 0);
        user.sees(".banner", "The file can be read now");
        user.shortcut(KeyCode.S);

        user.seesCards("a");
        user.seesNo(".source-editor");
        assertThat(file).content().endsWith("  a:\r\n    type: filter\r\n");
    }

    @Test
    void recentFilesPanesAndThemeAreRemembered() throws Exception {
        startSample();
        user.command("dark");
        Point2D grip = user.robot.point(user.find(".left-dock > .grip")).query();
        user.drag(grip, grip.add(60, 0));
        user.command("bottom pane");

        restart();
        user.click(user.find(".recent .button", "delays"));

        user.seesCards("flights", "late", "count", "output");
        assertThat(User.is(user.find(".root"), "dark")).isTrue();
        assertThat(user.find(".left-dock").getLayoutBounds().getWidth()).isGreaterThan(240);
        user.seesNo(".bottom-dock");
    }

    /** Ends the window with no question asked, and opens another. */
    private void restart() throws TimeoutException {
        user.close();
        start();
    }

    private static void replace(Path file, String before, String after) throws IOException {
        Files.writeString(file, Files.readString(file).replace(before, after));
    }
}
