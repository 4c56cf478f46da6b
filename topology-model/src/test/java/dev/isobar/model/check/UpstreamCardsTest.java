package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpstreamCardsTest {
    private static final String DRAWING = """
            isobar: 1
            components:
              in: {type: generator, properties: {fields: [{name: at, kind: time}]}}
              window: {type: aggregate, inputs: [{from: in}], properties: {time: at, figures: [{name: n}]}}
              timers: {type: java-keyed-step, inputs: [{from: in}], properties: {class: a.B, time: at}}
              keyed: {type: java-keyed-step, inputs: [{from: in}], properties: {class: a.B}}
              raw: {type: java-bolt, inputs: [{from: %s, stream: %s}], properties: {class: a.C}}
              out: {type: log-sink, inputs: [{from: raw}]}
            """;

    @ParameterizedTest
    @CsvSource({
        "window, default, window",
        "window, late, in",
        "window, errors, in",
        "timers, default, timers",
        "timers, alerts, timers",
        "timers, late, in",
        "timers, errors, timers in",
        "keyed, default, in"
    })
    void theHeadsOfACardAreWhereTheIdsOfItsTuplesStart(String step, String stream, String heads) throws Exception {
        CheckedTopology checked = Checker.check(
                TopologyFile.parse(Path.of("t.topology.yaml"), DRAWING.formatted(step, stream))
                        .topology(),
                Bindings.defaults(Path.of("")));

        assertThat(UpstreamCards.of(checked, checked.component("out").orElseThrow())
                        .heads())
                .extracting(CheckedComponent::id)
                .containsExactlyInAnyOrder(heads.split(" "));
    }
}
