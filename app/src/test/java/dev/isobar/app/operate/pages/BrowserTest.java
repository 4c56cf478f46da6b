package dev.isobar.app.operate.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Notes;
import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.components.page.Chromium;
import dev.isobar.components.page.LivePage;
import dev.isobar.components.testing.Await;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserTest {
    @Test
    void aBrowserGetsTheLinkFromAFileThatOnlyTheUserCanRead(@TempDir Path folder) throws Exception {
        Notes notes = new Notes(Files.createDirectories(folder.resolve("logs/6700")));
        Secrets secrets = new Secrets(Map.of(Secrets.credentialKey(PageKey.SECRET), "key"));
        try (Sink.Writer unused = new LivePage("Wall", List.of("n"))
                .open(new Task("run", "page", 0, 1, secrets, true, Optional.of(notes)))) {
            Path file = Browser.redirectTo(new PageKey("key")
                    .link("page", URI.create(notes.read("page").orElseThrow())));

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            try (Chromium browser = new Chromium(Files.createDirectory(folder.resolve("browser")), file.toUri())) {
                Await.until(() -> assertThat(browser.texts("h1, #state")).containsExactly("Wall", "Live"));
            }
        }
    }

    @Test
    void anOpenerThatFailsOrIsMissingIsNamed() throws Exception {
        assertThatThrownBy(() -> Browser.run(List.of("false")))
                .hasMessage("false found no browser, and ended with status 1");
        assertThatThrownBy(() -> Browser.run(List.of("isobar-no-such-opener")))
                .hasMessageContaining("isobar-no-such-opener");
        assertThat(Browser.run(List.of("true")).exitValue()).isZero();
    }
}
