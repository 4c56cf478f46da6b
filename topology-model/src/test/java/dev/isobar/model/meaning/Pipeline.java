package dev.isobar.model.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.QuickFixes;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A drawing for tests: a file of flights, and then cards that each read the one before, unless they name their inputs. */
record Pipeline(Topology topology) {
    static final String HOURLY =
            "hourly: type: aggregate, properties: {key: [origin], window: 1h, time: at, figures: [{name: n}]}";
    static final String COUNT = "count: type: count, properties: {key: [origin]}";

    private static final String START = """
            isobar: 1
            parameters: {prefix: p, length: 2h}
            components:
              flights:
                type: file-source
                properties:
                  path: flights.csv
                  fields:
                    - {name: id, type: long}
                    - {name: origin, type: string}
                    - {name: carrier, type: string}
                    - {name: gate, type: string, optional: true}
                    - {name: at, type: timestamp}
                    - {name: delay, type: long}
            """;

    /** Each card is its name, a colon and its YAML. */
    static Pipeline of(Path folder, String... cards) throws IOException, FormatException {
        StringBuilder yaml = new StringBuilder(START);
        String previous = "flights";
        for (String card : cards) {
            String[] parts = card.split(": ", 2);
            String inputs = card.contains("inputs:") ? "" : ", inputs: [{from: " + previous + "}]";
            yaml.append("  %s: {%s%s}\n".formatted(parts[0], parts[1], inputs));
            previous = parts[0];
        }
        return new Pipeline(TopologyFile.read(Files.writeString(folder.resolve("t.topology.yaml"), yaml))
                .topology());
    }

    static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }

    Pipeline after(Edit edit) {
        return new Pipeline(edit.apply(topology));
    }

    CheckedComponent card(String id) {
        return check(topology).component(id).orElseThrow();
    }

    List<String> problems() {
        return check(topology).problems().stream().map(Problem::sentence).toList();
    }

    /** Its only problem, which is a warning. */
    String warning() {
        assertThat(problems()).hasSize(1);
        assertThat(check(topology).canRun()).as(problems().get(0)).isTrue();
        return problems().get(0);
    }

    List<String> fixes() {
        return offered().stream().map(Edit::name).toList();
    }

    /** After the best fix for its only problem, which leaves no other. */
    Pipeline fixed() {
        Pipeline fixed = after(offered().get(0));
        assertThat(fixed.problems()).isEmpty();
        return fixed;
    }

    List<Edit> offered() {
        warning();
        CheckedTopology checked = check(topology);
        return QuickFixes.of(checked, checked.problems().get(0), Pipeline::check);
    }
}
