package dev.isobar.api.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchPathTest {
    @ParameterizedTest
    @CsvSource({
        "Mac OS X, /usr/bin:/bin:/usr/sbin:/sbin, /opt/homebrew/bin|/usr/local/bin|/usr/bin|/bin|/usr/sbin|/sbin",
        "Mac OS X, /Users/me/venv/bin:/usr/bin, /Users/me/venv/bin|/usr/bin",
        "Linux, /usr/bin:/bin, /usr/bin|/bin",
        "Windows 11, C:\\Windows;C:\\Python;, C:\\Windows|C:\\Python"
    })
    void onlyAStartFromFinderGetsHomebrew(String system, String variable, String folders) {
        assertThat(String.join("|", SearchPath.of(system, variable).folders())).isEqualTo(folders);
    }

    @Test
    void aProcessGetsTheFoldersInWhichProgramsAreFound(@TempDir Path folder) throws IOException {
        Path program = Files.createFile(folder.resolve("tool"));
        assertThat(program.toFile().setExecutable(true)).isTrue();
        SearchPath path = new SearchPath(List.of(folder.toString()));

        assertThat(path.find("tool")).contains(program);
        assertThat(path.find("other")).isEmpty();
        assertThat(path.applyTo(new ProcessBuilder()).environment()).containsEntry("PATH", folder.toString());
    }
}
