package dev.isobar.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxFolderTest {
    @TempDir
    Path home;

    @Test
    void keepsTheLastTenEndedAndAllThatIsLiveOrNotASandbox() throws Exception {
        Path foreign = Files.createDirectories(home.resolve("notes/state"));
        try (SandboxFolder live = SandboxFolder.createIn(home)) {
            List<Path> ended = new ArrayList<>();
            for (int i = 0; i < 13; i++) {
                SandboxFolder folder = SandboxFolder.createIn(home);
                folder.close();
                ended.add(folder.layout().root());
                // These end faster than a file system's clock ticks.
                Files.setLastModifiedTime(
                        folder.layout().root().resolve("ended"), FileTime.fromMillis(1000L * (i + 1)));
            }
            assertThat(ended.stream().filter(Files::exists)).containsExactlyElementsOf(ended.subList(3, 13));
            assertThat(live.layout().secret()).exists();
            assertThat(foreign).exists();
        }
    }

    @Test
    void aHomeThatIsAFileIsNamedInTheError() throws Exception {
        Path file = Files.createFile(home.resolve("sandbox"));
        assertThatThrownBy(() -> Sandbox.start(file))
                .hasMessageStartingWith("Cannot make the sandbox's folder in " + file);
    }
}
