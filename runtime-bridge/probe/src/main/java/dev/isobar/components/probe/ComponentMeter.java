package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One component's counts in one executor. Any thread may count, since a bolt may emit and ack on its own. */
final class ComponentMeter {

    record Source(String component, String stream) {}

    /** The last input looked up. Storm reuses these strings for the next tuple, so equals() succeeds by identity. */
    private record CachedInput(String component, String stream, InputMeter meter) {}

    final String id;
    final Histogram executing = new Histogram();

    /** A spout's complete latency, or a bolt's process latency, for a sample of the tuples. */
    final Histogram untilAck = new Histogram();

    final HotKeys keys = new HotKeys();
    final List<Supplier<TaskProgress>> progress = new ArrayList<>();

    /** True for the first step of a fused bolt, where {@link StepMeter}s do the timing. Set before the first tuple. */
    boolean metersItself;

    private final Taps taps;
    private final Map<String, OutputMeter> outputs = new ConcurrentHashMap<>();
    private final Map<Source, InputMeter> inputs = new ConcurrentHashMap<>();

    // Caches of the last lookup, which nearly always serve the next. Their fields are final, so a race does no harm.
    private @Nullable OutputMeter lastOutput;
    private @Nullable CachedInput lastInput;

    ComponentMeter(String id, Taps taps) {
        this.id = id;
        this.taps = taps;
    }

    /** Declares an input wire, under both Storm's name and the drawing's, with its fields and its grouping's fields. */
    InputMeter addInput(Source source, Source drawn, List<String> fields, List<String> groupedBy) {
        return inputs.computeIfAbsent(source, unused -> new InputMeter(this, source, drawn, fields, groupedBy, taps));
    }

    InputMeter input(String component, String stream) {
        CachedInput cached = lastInput;
        if (cached == null || !cached.stream.equals(stream) || !cached.component.equals(component)) {
            Source source = new Source(component, StreamNames.bundledIn(stream).orElse(stream));
            InputMeter known = inputs.get(source);
            cached = new CachedInput(
                    component, stream, known == null ? addInput(source, source, List.of(), List.of()) : known);
            lastInput = cached;
        }
        return cached.meter;
    }

    ProbeReport.Component snapshot() {
        List<TaskProgress> reported = progress.stream()
                .map(Supplier::get)
                .filter(task -> !task.equals(TaskProgress.NONE))
                .toList();
        boolean tapped = inputs.values().stream().anyMatch(InputMeter::isTapped);
        return new ProbeReport.Component(
                id,
                outputs.values().stream().map(OutputMeter::snapshot).toList(),
                inputs.values().stream()
                        .filter(input -> input.carriesData)
                        .map(InputMeter::snapshot)
                        .toList(),
                executing.snapshot(),
                untilAck.snapshot(),
                keys.snapshot(tapped),
                reported.isEmpty() ? null : reported);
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
