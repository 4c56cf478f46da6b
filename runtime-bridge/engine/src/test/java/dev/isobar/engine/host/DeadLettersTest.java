package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Row;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersTest {
    @Test
    void stopsAtItsBoundAndSaysSo(@TempDir Path folder) {
        DeadLetters letters = new DeadLetters(folder.resolve(DeadLetters.FILE_NAME), 25);
        Row letter = new Row(List.of("line"), List.of(7L));
        assertThat(List.of(letters.keep(letter), letters.keep(letter))).allMatch(fate -> fate.startsWith("Kept in"));
        assertThat(letters.keep(letter)).endsWith("is full");
        assertThat(letters.file()).hasContent("{\"line\":7}\n{\"line\":7}\n");
    }
}
