package dev.isobar.app.shell.drawing;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.workflows.sandbox.DebugPort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The hint on a drawing's canvas that says how the drawing relates to the numbers on it. Empty where there is nothing
 * to say.
 */
final class DrawingHint {
    private DrawingHint() {}

    /** {@code running} is the drawing as it was when its run started. */
    static String ofRun(Topology drawing, Optional<Topology> running, Optional<DebugPort> debugPort) {
        if (running.filter(run -> !behaviour(run).equals(behaviour(drawing))).isPresent()) {
            return "The drawing has changed since this run. Press Run to apply it.";
        }
        return debugPort
                .map(port -> "Debugging. The worker waits at its start for a debugger at " + port.address())
                .orElse("");
    }

    /** For a moment of history, whose numbers are shown on the current drawing's cards. */
    static String ofPast(Topology drawing, Set<String> cardsThen) {
        return drawing.components().stream().map(Component::id).collect(toSet()).equals(cardsThen)
                ? ""
                : "The drawing had other cards then. Open it under History to see it as it was.";
    }

    private static Topology behaviour(Topology topology) {
        return topology.ungrouped().withName("").withPositions(Map.of()).withNotes(List.of());
    }
}
