package dev.isobar.app.shell.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.design.drafts.Draft;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowStoreTest {
    private static final Draft DRAFT =
            new Draft(Path.of("my project", "a.topology.yaml").toAbsolutePath(), Optional.of("1"), "größe: \\ \n# =");

    @TempDir
    Path folder;

    /** A window in another process, with one draft. */
    static final class OtherWindow {
        public static void main(String[] args) throws IOException {
            new WindowStore(new Home(Path.of(args[0]))).drafts().newSlot().keep(() -> DRAFT, System.err::println);
            System.in.read();
            System.exit(0);
        }

        private OtherWindow() {}
    }

    @Test
    void aDraftIsTakenOnlyOnceItsWindowHasBeenKilledAndThenByOneWindow() throws Exception {
        Home home = new Home(folder);
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherWindow.class.getName(),
                        folder.toString())
                .start();
        try (WindowStore first = new WindowStore(home);
                WindowStore second = new WindowStore(home)) {
            while (other.isAlive() && !hasDraft(home)) {
                Thread.sleep(20);
            }
            assertThat(adopt(first)).isEmpty();

            other.destroyForcibly().waitFor();

            assertThat(adopt(first)).containsExactly(DRAFT);
            assertThat(adopt(second)).isEmpty();
        } finally {
            other.destroyForcibly();
        }
    }

    @Test
    void whatANewerReleaseWroteIsLeftAsItIs() throws IOException {
        Home home = new Home(folder);
        Path draft = Files.writeString(Files.createDirectory(home.drafts()).resolve("a.b.draft"), "version=2");
        Files.writeString(home.window(), "version=2");
        List<String> reports = new ArrayList<>();

        try (WindowStore windowStore = new WindowStore(home)) {
            windowStore.opened(draft);
            assertThat(windowStore.drafts().adopt(reports::add)).isEmpty();
        }

        assertThat(reports).singleElement().asString().contains("Upgrade Isobar");
        assertThat(List.of(draft, home.window()))
                .allSatisfy(file -> assertThat(file).hasContent("version=2"));
    }

    @Test
    void twoWindowsKeepEachOthersRecentFiles() throws IOException {
        Home home = new Home(folder);
        Path a = Files.createFile(folder.resolve("a"));
        Path b = Files.createFile(folder.resolve("b"));
        try (WindowStore first = new WindowStore(home)) {
            try (WindowStore second = new WindowStore(home)) {
                second.opened(a);
                second.opened(folder.resolve("gone"));
            }
            first.opened(b);
        }

        try (WindowStore later = new WindowStore(home)) {
            assertThat(later.settings().getValue().recent()).containsExactly(b, a);
        }
    }

    private static List<Draft> adopt(WindowStore windowStore) throws IOException {
        return windowStore
                .drafts()
                .adopt(failure -> {
                    throw new AssertionError(failure);
                })
                .stream()
                .map(Drafts.Found::draft)
                .toList();
    }

    private static boolean hasDraft(Home home) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(home.drafts()))) {
            return files.anyMatch(file -> file.toString().endsWith(".draft"));
        }
    }
}
