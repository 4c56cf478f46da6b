package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.isobar.api.Field;
import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Note;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.own.SharedTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The topology files, own code, saved test and jar of a project from 0.1.0. */
class StoredProjectTest {
    private final ReleaseFiles release;

    StoredProjectTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    /** A file leaves defaults out, so a changed default would change the user's topology. Added properties do no harm. */
    @ParameterizedTest
    @ValueSource(strings = {"orders", "services", "own-code", "heartbeat"})
    void everyValueAndDefaultReadsAsItDid(String name) throws IOException {
        assertThat(values(read(name))).containsAll(Files.readAllLines(release.printed(name + ".values.txt")));
    }

    @Test
    void parametersConfigAndNotesAreKept() throws IOException {
        Topology orders = read("orders");

        assertThat(orders.parameters())
                .containsExactly(entry("least", "10"), entry("input", "orders.csv"), entry("threads", "2"));
        assertThat(orders.settings().values())
                .containsExactly(
                        entry("topology.max.spout.pending", new ConfigValue.Whole(500)),
                        entry("topology.message.timeout.secs", new ConfigValue.Whole(45)),
                        entry("shop.region", new ConfigValue.Text("no")),
                        entry("shop.share", new ConfigValue.Decimal(0.25)),
                        entry("shop.audit", new ConfigValue.Flag(true)),
                        entry(
                                "shop.tags",
                                new ConfigValue.Items(List.of(
                                        new ConfigValue.Text("a"),
                                        new ConfigValue.Text("010"),
                                        new ConfigValue.Whole(3)))),
                        entry(
                                "shop.limits",
                                new ConfigValue.Entries(
                                        Map.of("daily", new ConfigValue.Whole(100), "owner", new ConfigValue.Null()))));
        assertThat(orders.component("per-customer").orElseThrow().config().values())
                .containsExactly(entry("topology.component.cpu.pcore.percent", new ConfigValue.Whole(25)));
        assertThat(orders.notes())
                .containsExactly(
                        new Note("Amounts are in €.\nAsk \"Zoë\": #billing", new Position(680, 240)),
                        new Note("One row for each city and hour", new Position(1640, 360)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "services", "own-code", "heartbeat"})
    void savingAgainChangesNoByte(String name) throws IOException {
        String stored = Files.readString(release.topology(name));

        TopologyFile.write(read(name), release.topology(name));

        assertThat(Files.readString(release.topology(name))).isEqualTo(stored);
    }

    @Test
    void everyTopologyChecksWithNoErrors() throws Exception {
        release.isobar("check", release.project());
    }

    @Test
    void theSavedTestPasses() throws Exception {
        assertThat(release.isobar("test", release.project())).contains("paid orders.json", "1 passed, 0 failed");
    }

    @Test
    void theJarGivesBackItsDrawingWithTheParametersOfItsBuild() throws IOException {
        assertThat(ShippedDrawing.in(release.folder().resolve("heartbeat.jar"), "heartbeat"))
                .contains(read("heartbeat")
                        .withParameters(Map.of("rate", "5", "shop", "south"))
                        .withNotes(List.of()));
    }

    private Topology read(String name) throws IOException {
        return TopologyFile.read(release.topology(name)).topology();
    }

    /** One line for each value, in the form of {@code printed/NAME.values.txt}. */
    private static List<String> values(Topology topology) {
        List<String> lines = new ArrayList<>();
        for (Component card : topology.components()) {
            lines.add(card.id() + " is " + card.type().about().id());
            for (ParallelismField field : ParallelismField.values()) {
                lines.add("%s %s = '%s'".formatted(card.id(), field.key(), card.count(field)));
            }
            for (Property property : card.type().properties()) {
                lines.add("%s.%s = %s".formatted(card.id(), property.key(), describe(card.value(property))));
            }
        }
        topology.positions().forEach((id, at) -> lines.add(id + " at " + at.x() + ", " + at.y()));
        for (Wire wire : topology.wires()) {
            Grouping grouping = wire.grouping();
            lines.add("%s/%s -> %s by %s %s '%s', fuse %s"
                    .formatted(
                            wire.from(),
                            wire.stream(),
                            wire.to(),
                            grouping.kind().word(),
                            grouping.fields(),
                            grouping.className(),
                            wire.fusible()));
        }
        for (Property table : SharedTables.TABLES) {
            lines.add(table.key() + " = " + describe(topology.shared().get(table)));
        }
        return lines;
    }

    private static String describe(Value value) {
        if (value instanceof Value.Text text) {
            return "'" + text.text() + "'";
        } else if (value instanceof Value.Names names) {
            return names.names().toString();
        } else if (value instanceof Value.Fields fields) {
            return fields.schema().fields().stream()
                    .map(StoredProjectTest::describe)
                    .toList()
                    .toString();
        } else if (value instanceof Value.Formulas formulas) {
            return formulas.formulas().stream()
                    .map(formula -> describe(formula.field()) + " = " + formula.expression())
                    .toList()
                    .toString();
        }
        return ((Value.Rows) value).rows().stream().map(TreeMap::new).toList().toString();
    }

    private static String describe(Field field) {
        return field.name() + ": " + field.type() + (field.optional() ? "?" : "");
    }
}
