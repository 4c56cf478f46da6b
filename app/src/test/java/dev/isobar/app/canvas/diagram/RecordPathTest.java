package dev.isobar.app.canvas.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.diagram.RecordPath.Fate;
import dev.isobar.app.canvas.diagram.RecordPath.Stop;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.GroupOutline;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RecordPathTest {
    private static final Stop PASSED = new Stop(Fate.PASSED, "passed", "1 ms", "n=1");
    private static final Stop REJECTED = new Stop(Fate.REJECTED, "rejected", "2 ms", "/ by zero");
    private static final RecordPath PATH = new RecordPath(
            Map.of("in", PASSED, "eu.a", PASSED, "eu.b", REJECTED), Set.of(wire("in", "eu.a"), wire("eu.a", "eu.b")));

    private static Wire.Id wire(String from, String to) {
        return new Wire.Id(from, "default", to);
    }

    private static Folding opening(Optional<String> group) throws FormatException {
        Topology topology = TopologyFile.parse(Path.of("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  eu: {saved-group: two, inputs: [{from: in}]}
                saved-groups:
                  two:
                    isobar: 1
                    components:
                      input: {type: group-input}
                      a: {type: filter, inputs: [{from: input}], properties: {condition: n > 0}}
                      b: {type: filter, inputs: [{from: a}], properties: {condition: n > 1}}
                """).topology();
        return new Folding(
                Diagrams.of(Checker.check(topology, Bindings.defaults(Path.of("")))), GroupOutline.of(topology), group);
    }

    @Test
    void aUseShowsTheGravestStopAmongItsCards() throws FormatException {
        assertThat(PATH.within(opening(Optional.empty())))
                .isEqualTo(new RecordPath(
                        Map.of("in", PASSED, "eu", new Stop(Fate.REJECTED, "rejected", "", "at eu.b: / by zero")),
                        Set.of(wire("in", "eu"))));
    }

    @Test
    void insideAUseEachCardShowsItsOwnStop() throws FormatException {
        assertThat(PATH.within(opening(Optional.of("eu"))))
                .isEqualTo(new RecordPath(Map.of("eu.a", PASSED, "eu.b", REJECTED), Set.of(wire("eu.a", "eu.b"))));
    }
}
