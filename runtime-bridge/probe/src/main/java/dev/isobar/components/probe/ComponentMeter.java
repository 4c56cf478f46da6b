package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One component's counts in one executor. Any thread may count, since a bolt may emit and ack on its own. */
final class ComponentMeter {

    record Source(String component, String stream) {}

    /** Holds the strings of the tuple, which Storm passes again with the next, so that they compare at a glance. */
    private record Found(String component, String stream, InputMeter meter) {}

    final String id;
    final Histogram executing = new Histogram();

    /** From an emit to its completion, or from an execute to its ack. Only a sample is timed. */
    final Histogram settling = new Histogram();

    final HotKeys keys = new HotKeys();

    /** Whether its bolt has fused steps, each with a {@link StepMeter}. It is set before the first tuple. */
    boolean metersItself;

    private final Taps taps;
    private final Map<String, OutputMeter> outputs = new ConcurrentHashMap<>();
    private final Map<Source, InputMeter> inputs = new ConcurrentHashMap<>();

    // The last found, which is nearly always the next wanted. Their fields are final, so a race does no harm.
    private @Nullable OutputMeter lastOutput;
    private @Nullable Found lastInput;

    ComponentMeter(String id, Taps taps) {
        this.id = id;
        this.taps = taps;
    }

    /** Declares a wire into it, as Storm names it and as the drawing does, with its fields and those that it is grouped by. */
    InputMeter addInput(Source source, Source drawn, List<String> fields, List<String> groupedBy) {
        return inputs.computeIfAbsent(source, unused -> new InputMeter(this, source, drawn, fields, groupedBy, taps));
    }

    InputMeter input(String component, String stream) {
        Found found = lastInput;
        if (found == null || !found.stream.equals(stream) || !found.component.equals(component)) {
            Source source = new Source(component, stream);
            InputMeter known = inputs.get(source);
            found = new Found(
                    component, stream, known == null ? addInput(source, source, List.of(), List.of()) : known);
            lastInput = found;
        }
        return found.meter;
    }

    ProbeReport.Component snapshot() {
        boolean tapped = inputs.values().stream().anyMatch(InputMeter::isTapped);
        return new ProbeReport.Component(
                id,
                outputs.values().stream().map(OutputMeter::snapshot).toList(),
                inputs.values().stream()
                        .filter(input -> input.carriesData)
                        .map(InputMeter::snapshot)
                        .toList(),
                executing.snapshot(),
                settling.snapshot(),
                keys.snapshot(tapped));
    }

    OutputMeter output(String stream) {
        OutputMeter output = lastOutput;
        if (output == null || !output.stream.equals(stream)) {
            output = outputs.computeIfAbsent(stream, unused -> new OutputMeter(this, stream));
            lastOutput = output;
        }
        return output;
    }
}
