package dev.isobar.compiler.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.jar.TopologyJar;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BuiltInLibraryTest {
    @Test
    void everyLibraryThatAComponentImportsHasCoordinates() throws IOException {
        Set<String> imports = new TreeSet<>();
        TopologyJar.visitBuiltIns((entry, file) -> {
            if (entry.endsWith(".java")) {
                Files.readAllLines(file).stream()
                        .filter(line -> line.startsWith("import "))
                        .forEach(imports::add);
            }
        });
        imports.removeIf(
                line -> line.matches(
                        "import (static )?(javax?|com\\.sun|dev\\.isobar|org\\.apache\\.(storm|logging)|com\\.codahale|com\\.esotericsoftware)\\..*"));

        assertThat(imports)
                .isNotEmpty()
                .allMatch(line -> Stream.of(BuiltInLibrary.values()).anyMatch(library -> library.isImportedBy(line)));
    }
}
