package dev.isobar.compiler.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.jar.InstalledLibrary;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.model.declaration.MavenArtifact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ExportedLibrariesTest {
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

        assertThat(imports).isNotEmpty();
        for (MavenArtifact library : ExportedLibraries.known()) {
            InstalledLibrary installed = InstalledLibrary.of(library);
            for (String line : List.copyOf(imports)) {
                if (ExportedLibraries.hasAny(
                        installed, ExportedLibraries.importedClasses(line).toList())) {
                    imports.remove(line);
                }
            }
        }
        assertThat(imports).isEmpty();
    }

    @Test
    void everyDeclaredLibraryIsInstalledWithItsDependencies() throws IOException {
        assertThat(InstalledLibrary.jars(ExportedLibraries.known())).allMatch(Files::isRegularFile);
    }
}
