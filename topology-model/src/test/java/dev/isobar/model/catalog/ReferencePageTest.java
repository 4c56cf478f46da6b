package dev.isobar.model.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReferencePageTest {
    private static final Path PAGE = Path.of("..", "docs", "components.md");

    @Test
    void thePageSaysWhatTheDeclarationsDo() throws IOException {
        if (System.getProperty("rewrite") != null) {
            Files.writeString(PAGE, ReferencePage.text());
        }

        assertThat(PAGE)
                .as("The page is out of date. Run: %s", ReferencePage.COMMAND)
                .content(UTF_8)
                .isEqualToNormalizingNewlines(ReferencePage.text());
    }
}
