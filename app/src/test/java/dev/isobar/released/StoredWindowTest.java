package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.isobar.app.design.document.FileWatch;
import dev.isobar.app.design.drafts.Draft;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.shell.settings.WindowSettings;
import dev.isobar.app.shell.settings.WindowStore;
import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window settings and the drafts that a window of 0.1.0 left. */
class StoredWindowTest {
    private final ReleaseFiles release;

    StoredWindowTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    @Test
    void theLayoutThemeAndRecentFilesAreRestored() throws IOException {
        // Recent files that do not exist are dropped, so point the copy at the copied project.
        Path file = release.home().window();
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("/home/user/shop", release.project().toString().replace('\\', '/')));

        try (WindowStore store = new WindowStore(release.home())) {
            WindowSettings settings = store.settings().getValue();

            assertThat(settings.recent()).containsExactly(release.topology("orders"), release.topology("services"));
            assertThat(settings.theme()).isEqualTo(Appearance.Choice.DARK);
            assertThat(settings.frame()).contains(new Rectangle2D(-20, 30, 1400, 900));
            assertThat(settings.maximized()).isTrue();
            assertThat(settings.panes())
                    .containsOnly(
                            entry(Side.LEFT, new WindowSettings.Pane(240, true)),
                            entry(Side.RIGHT, new WindowSettings.Pane(360, false)),
                            entry(Side.BOTTOM, new WindowSettings.Pane(200, true)));
        }
    }

    /** With another digest, the window would report that the file has changed since the draft was made. */
    @Test
    void theDraftOfADrawingHasItsEditAndTheDigestOfItsFile() throws IOException {
        Draft draft = recover("orders.topology.yaml");
        Topology saved = TopologyFile.read(release.topology("orders")).topology();

        assertThat(TopologyFile.parse(draft.file(), draft.text()).topology())
                .isEqualTo(saved.withParameters(Map.of("least", "25", "input", "orders.csv", "threads", "2")));
        assertThat(draft.digest()).contains(FileWatch.digestOf(release.topology("orders")));
    }

    @Test
    void theDraftOfADrawingThatWasNeverSavedIsRecovered() throws IOException {
        Draft draft = recover("untitled.topology.yaml");

        assertThat(TopologyFile.parse(draft.file(), draft.text()).topology())
                .isEqualTo(Topology.empty("untitled")
                        .withNotes(List.of(new Note("Returns go here", new Position(40, 80)))));
        assertThat(draft.digest()).isEmpty();
    }

    @Test
    void theDraftOfOwnCodeHasItsEditAndTheDigestOfItsFile() throws IOException {
        String source = "src/main/java/com/example/Tag.java";
        Draft draft = recover(source);

        assertThat(draft.text())
                .isEqualTo(Files.readString(release.project().resolve(source)) + "// Größe: unfinished\n");
        assertThat(draft.digest()).contains(FileWatch.digestOf(release.project().resolve(source)));
    }

    private Draft recover(String file) throws IOException {
        try (WindowStore store = new WindowStore(release.home())) {
            List<String> unreadable = new ArrayList<>();
            List<Drafts.Found> found = store.drafts().adopt(unreadable::add);
            assertThat(unreadable).isEmpty();
            assertThat(found).hasSize(3);
            return found.stream()
                    .map(Drafts.Found::draft)
                    .filter(draft -> draft.file().equals(Path.of("/home/user/shop", file)))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
