package dev.isobar.model.fusion;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.connectors.FileLookupType;
import dev.isobar.model.catalog.connectors.SqlLookupType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FusionTest {
    private static final Wire.Id FIRST = wire("late", "b");

    /** After the filter late come b and then c. */
    private static CheckedTopology check(Edit... edits) {
        Topology chain = edited(
                flights(),
                add("b", FilterType.TYPE),
                add("c", FileLookupType.TYPE),
                Edits.connect(FIRST),
                Edits.connect(wire("b", "c")));
        return Checker.check(
                Stream.of(edits).reduce(chain, (topology, edit) -> edit.apply(topology), (a, b) -> b),
                Bindings.defaults(Path.of("").toAbsolutePath()));
    }

    private static String obstacle(Edit... edits) {
        CheckedTopology checked = check(edits);
        Wire wire = checked.topology().wire(FIRST).orElseThrow();
        assertThat(Fusion.of(checked).fuses(wire)).isFalse();
        return Fusion.of(checked).obstacle(wire).orElseThrow();
    }

    @Test
    void statelessStepsRunInTheBoltOfTheFirst() {
        Fusion fusion = Fusion.of(check(add("sql", SqlLookupType.TYPE), Edits.connect(wire("c", "sql"))));

        assertThat(fusion.wiresIn("late")).extracting(Wire::to).containsExactly("b", "c");
        assertThat(Stream.of("flights", "c", "count", "sql").map(fusion::host))
                .containsExactly("flights", "late", "count", "sql");
    }

    @Test
    void aWireThatOptsOutStartsANewChainAndStaysSoThroughEdits() {
        Fusion fusion = Fusion.of(check(Edits.setFusible(FIRST, false), Edits.rename("b", "second")));

        assertThat(fusion.host("c")).isEqualTo("second");
    }

    @Test
    void eachObstacleIsNamed() {
        assertThat(obstacle(
                        Edits.setConfig(Optional.empty(), Settings.FUSION, Optional.of(new ConfigValue.Flag(false)))))
                .contains("topology");
        assertThat(obstacle(Edits.setGrouping(FIRST, Grouping.of(Grouping.Kind.GLOBAL))))
                .contains("not shuffle");
        assertThat(obstacle(Edits.setGrouping(wire("flights", "late"), Grouping.of(Grouping.Kind.GLOBAL))))
                .contains("evens out");
        assertThat(obstacle(Edits.connect(wire("flights", "b")))).contains("another input");
        assertThat(obstacle(Edits.connect(wire("c", "late")))).contains("loop");
        assertThat(obstacle(Edits.setParallelism("b", 1, OptionalInt.of(8)))).contains("executors or tasks");
        assertThat(obstacle(Edits.setConfig(
                        Optional.of("b"), Settings.CPU_PERCENT, Optional.of(new ConfigValue.Whole(50)))))
                .contains("resources");
        assertThat(obstacle(
                        add("mine", Catalog.BUILT_IN.find("java-bolt").orElseThrow()),
                        Edits.connect(wire("b", "mine"))))
                .contains("own code");
    }

    @Test
    void theTopologysSwitchIsTrueOrFalse() {
        assertThat(check(Edits.setConfig(Optional.empty(), Settings.FUSION, Optional.of(new ConfigValue.Text("off"))))
                        .problems())
                .anyMatch(problem -> problem.message().equals("isobar.fusion must be true or false"));
    }
}
