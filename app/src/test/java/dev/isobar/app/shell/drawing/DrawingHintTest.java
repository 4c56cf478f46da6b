package dev.isobar.app.shell.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.sandbox.DebugPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DrawingHintTest {
    private final Topology drawing = TopologyFile.parse(
                    Path.of("a" + TopologyFile.SUFFIX), "isobar: 1\ncomponents:\n  out:\n    type: log-sink\n")
            .topology();

    DrawingHintTest() throws IOException {}

    @Test
    void movingACardOrSavingUnderAnotherNameIsNoChangeToTheRun() {
        Topology moved = drawing.withName("b").withPositions(Map.of("out", new Position(40, 40)));
        assertThat(DrawingHint.ofRun(moved, Optional.of(drawing), Optional.empty()))
                .isEmpty();
    }

    @Test
    void anEditSinceTheRunComesBeforeTheDebuggersAddress() {
        Optional<DebugPort> port = Optional.of(DebugPort.USUAL);
        assertThat(DrawingHint.ofRun(drawing, Optional.of(drawing), port)).endsWith("at 127.0.0.1:5005");
        assertThat(DrawingHint.ofRun(drawing.withComponents(List.of()), Optional.of(drawing), port))
                .isEqualTo("The drawing has changed since this run. Press Run to apply it.");
    }

    @Test
    void aMomentWithOtherCardsIsPointedOut() {
        assertThat(DrawingHint.ofPast(drawing, Set.of("out"))).isEmpty();
        assertThat(DrawingHint.ofPast(drawing, Set.of("out", "in"))).startsWith("The drawing had other cards then.");
    }
}
