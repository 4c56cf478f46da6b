package dev.isobar.compiler.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.config.ConfigKey;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
    private static final Path SAMPLE = Path.of("../../samples/flight-delays");

    private final Verifier verifier = new Verifier(new Expressions());

    @TempDir
    Path folder;

    private CheckedTopology verify(Map<String, String> overrides, WorkerLocation workers, Edit... edits)
            throws IOException {
        Topology topology =
                TopologyFile.read(Project.at(SAMPLE).main().orElseThrow()).topology();
        for (Edit edit : edits) {
            topology = edit.apply(topology);
        }
        return verifier.verify(topology, new Bindings(SAMPLE, folder, overrides), workers);
    }

    private List<String> problems(String parameter, String value) throws IOException {
        return verify(Map.of(parameter, value), WorkerLocation.HERE).problems().stream()
                .map(Problem::sentence)
                .toList();
    }

    @Test
    void javacsMessageIsShownAtTheProperty() throws IOException {
        assertThat(verify(Map.of(), WorkerLocation.HERE).problems()).isEmpty();
        assertThat(verify(
                                Map.of(),
                                WorkerLocation.HERE,
                                Edits.setProperty("late", FilterType.CONDITION, new Value.Text("origin > 15")))
                        .problems())
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.place()).isEqualTo(new Place.AtProperty("late", "condition", 0));
                    assertThat(problem.message()).contains("bad operand types");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            | topology.debug | yes | topology.debug takes true or false
            | topology.acker.executors | -1 | must be a Positive Number
            | topology.workers | 0 | from 1 to 1000
            | topology.wokers | 2 | Did you mean topology.workers?
            | my.url | ${secret:db} | cannot take a secret
            | my.url | ${nope} | nope has no value
            late | topology.workers | 2 | ignores topology.workers on a component
            """)
    void configIsCheckedByStormsOwnRules(String component, String key, String value, String message)
            throws IOException {
        assertThat(verify(
                                Map.of(),
                                WorkerLocation.HERE,
                                Edits.setConfig(
                                        Optional.ofNullable(component), key, Optional.of(ConfigText.parse(value))))
                        .problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(message);
    }

    @Test
    void configKeysCompleteWithTheirTypesAndDefaults() {
        assertThat(verifier.stormConfig().complete("message timeout secs", false))
                .containsExactly(new ConfigKey(
                        "topology.message.timeout.secs",
                        "whole number",
                        Optional.of(new ConfigValue.Whole(30)),
                        false));
        assertThat(verifier.stormConfig().complete("", true))
                .extracting(ConfigKey::name)
                .contains(
                        "topology.tick.tuple.freq.secs",
                        "topology.spout.wait.strategy",
                        Settings.CPU_PERCENT,
                        Settings.HEAP_MEGABYTES)
                .doesNotContain(Settings.ACKERS);
    }

    @Test
    void filesAreCheckedBeforeARun() throws IOException {
        Files.writeString(folder.resolve("other.csv"), "date,wait,distance,origin,destination\n");
        assertThat(problems("input", "nope.csv"))
                .containsExactly("flights: There is no file " + folder.resolve("nope.csv"));
        assertThat(problems("input", "other.csv"))
                .singleElement()
                .asString()
                .startsWith("flights: other.csv:1: the header has no column delay");
        assertThat(problems("output", "other.csv/out.jsonl"))
                .singleElement()
                .asString()
                .contains("is not a folder");
    }

    @Test
    void aPathOnOtherMachinesIsNotLookedForHere() throws IOException {
        assertThat(verify(Map.of("input", "nope.csv"), WorkerLocation.ELSEWHERE).problems())
                .noneMatch(Problem::isError);
    }

    @Test
    void checkpointsWithNoStoreOnAClusterGetOneWarning() throws IOException {
        Edit noFileToBorrowFrom = Edits.delete(Set.of("output"), Set.of());

        assertThat(verify(Map.of(), WorkerLocation.ELSEWHERE).problems()).isEmpty();
        assertThat(verify(Map.of(), WorkerLocation.HERE, noFileToBorrowFrom).problems())
                .isEmpty();
        assertThat(verify(Map.of(), WorkerLocation.ELSEWHERE, noFileToBorrowFrom)
                        .problems())
                .singleElement()
                .matches(problem -> !problem.isError())
                .extracting(Problem::message)
                .asString()
                .contains("isobar.state.url", "-c isobar.state.dir=");
    }

    @Test
    void theSamplesFieldsAreThoseThatItsFileProposes() throws IOException {
        assertThat(FileProposal.of(verify(Map.of(), WorkerLocation.HERE), "flights")
                        .get(FileSourceType.FIELDS))
                .extracting(fields -> ((Value.Fields) fields).schema())
                .hasToString("date: timestamp, delay: long, distance: long, origin: string, destination: string");
    }
}
