package dev.isobar.model.file;

import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.edits;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.Place;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyFileTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("flights.topology.yaml"), text);
    }

    @Provide
    Arbitrary<List<Edit>> anyEdits() {
        return edits();
    }

    @Property(seed = "2", tries = 400)
    void whatIsSavedOpensTheSameAndCanBeChecked(@ForAll("anyEdits") List<Edit> edits) throws IOException {
        Topology topology = edits.stream()
                .reduce(Edit::then)
                .map(all -> all.apply(flights()))
                .orElse(flights());
        Path path = Path.of("flights.topology.yaml");
        Topology opened = new TopologyReader(path)
                .read(YamlNode.parse(path, TopologyWriter.write(topology)))
                .topology();
        assertThat(opened).isEqualTo(topology);
        assertThat(Checker.check(opened, Bindings.defaults(Path.of("."))).components())
                .hasSameSizeAs(topology.components());
    }

    @Test
    void theSampleIsWrittenAsItIsRead() throws IOException {
        Path sample = Project.at(Path.of("../samples/flight-delays")).main().orElseThrow();
        assertThat(TopologyWriter.write(TopologyFile.read(sample).topology())).isEqualTo(Files.readString(sample));
    }

    @Test
    void aMoveChangesOneLine() {
        List<String> before = TopologyWriter.write(flights()).lines().toList();
        Topology moved = edited(flights(), Edits.move(Map.of("late", new Position(5, 6))));
        assertThat(TopologyWriter.write(moved).lines().filter(line -> !before.contains(line)))
                .containsExactly("  late: {x: 5, y: 6}");
    }

    @Test
    void aFileFromWindowsReadsTheSame() throws IOException {
        assertThat(TopologyFile.read(
                                file("\uFEFF" + TopologyWriter.write(flights()).replace("\n", "\r\n")))
                        .topology())
                .isEqualTo(flights());
    }

    @Test
    void placesKnowTheirLines() throws IOException {
        String text = TopologyWriter.write(flights());
        TopologyFile read = TopologyFile.read(file(text));
        Function<Place, String> lineAt =
                place -> text.lines().toList().get(read.line(place) - 1).strip();
        assertThat(lineAt.apply(new Place.AtProperty("flights", "fields", 1)))
                .isEqualTo("- {name: origin, type: string}");
        assertThat(lineAt.apply(new Place.AtProperty("count", "as", 0))).isEqualTo("count:");
        assertThat(lineAt.apply(new Place.AtWire(wire("late", "count")))).startsWith("- {from: late");
    }

    @Test
    void savingKeepsComments() throws IOException {
        Path path = file("# Late flights\n"
                + TopologyWriter.write(flights())
                        .replace("delay > 15", "delay > 15 # the FAA's line")
                        .replace("  output:\n", "  # temporary\n  output:\n")
                + "# end\n");
        Topology changed = edited(flights(), Edits.delete(Set.of("output"), Set.of()));
        TopologyFile.write(changed, path);
        assertThat(path)
                .content()
                .startsWith("# Late flights\nisobar")
                .contains("      # the FAA's line\n      condition:", "# temporary")
                .endsWith("# end\n");
        assertThat(TopologyFile.read(path).topology()).isEqualTo(changed);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            isobar: 2;future: x | 1 | format 2
            components: | 1 | not an Isobar topology
            isobar: 1;component: | 2 | Unknown key "component"
            isobar: 1;components:;  a:;    type: flter | 4 | Unknown type "flter"
            isobar: 1;components:;  a: {type: filter};  a: {type: count} | 4 | already on line 3
            isobar: 1;components:;  a:;    type: filter;    executors: 0 | 5 | from 1 to 1000
            isobar: 1;components:;  a:;    type: filter;    properties: {when: x} | 5 | Expected one of condition
            isobar: 1;components:;  a:;    type: count;    inputs: [{from: b, fields: [k]}] | 5 | takes no fields
            isobar: 1;parameters: &p {a: b};layout: *p | 3 | aliases
            isobar: 1;components:;  a: "open | 3 | not valid YAML
            """)
    void aFaultNamesItsLineAndCause(String text, int line, String cause) throws IOException {
        Path path = file(text.replace(';', '\n'));
        assertThatThrownBy(() -> TopologyFile.read(path))
                .isInstanceOf(FormatException.class)
                .hasMessageStartingWith(path + ":" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void deepNestingAndHugeFilesAreRefused() {
        assertThatThrownBy(() -> TopologyFile.read(file("a: " + "[".repeat(100_000))))
                .hasMessageContaining("20 levels");
        assertThatThrownBy(() -> TopologyFile.read(file("#".repeat(5 << 20)))).hasMessageContaining("at most 4 MB");
    }
}
