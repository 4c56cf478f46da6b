package dev.isobar.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.compiler.library.JarDeclarations;
import dev.isobar.model.Topology;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The drawing that Isobar puts in each jar, so that it can be compared with a project, or recovered. */
public final class ShippedDrawing {
    private static final String ENTRY = "isobar/drawing.yaml";
    private static final int MAX_BYTES = 4 << 20;

    private ShippedDrawing() {}

    /** A topology as it is shipped: with the values that its parameters and connections had, and without its notes. */
    public static Topology of(Topology topology, Map<String, String> overrides) {
        Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
        parameters.putAll(overrides);
        return ConnectionEdits.selfContained(topology.withParameters(parameters))
                .withNotes(List.of());
    }

    static void write(CheckedTopology checked, Path classes) throws IOException {
        Path file = classes.resolve(ENTRY);
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                TopologyFile.spell(of(checked.topology(), checked.bindings().overrides())));
    }

    /** Empty for a jar that has none, or one that this release cannot read. Its libraries' types come from the jar too. */
    public static Optional<Topology> in(Path jar, String name) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(ENTRY);
            if (entry == null) {
                return Optional.empty();
            }
            byte[] text = zip.getInputStream(entry).readNBytes(MAX_BYTES + 1);
            return text.length > MAX_BYTES
                    ? Optional.empty()
                    : Optional.of(TopologyFile.parse(Path.of(ENTRY), new String(text, UTF_8)))
                            .map(file -> LibraryCards.typed(file.topology(), JarDeclarations.in(List.of(jar))))
                            .map(topology -> topology.withName(name));
        } catch (FormatException fromANewerRelease) {
            return Optional.empty();
        }
    }
}
