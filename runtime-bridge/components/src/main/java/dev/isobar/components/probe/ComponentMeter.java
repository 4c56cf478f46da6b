package dev.isobar.components.probe;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One component's counts in one executor. Any thread may count, since a bolt may emit and ack on its own. */
final class ComponentMeter {
    /** For the acks of a spout that does not count for itself. */
    static final String UNKNOWN_STREAM = "";

    private static final class Output {
        final String stream;
        final boolean carriesData;
        final Count emitted = new Count();

        /** Transfers less emits, which with one reader stays 0 and costs nothing. */
        final AtomicLong surplus = new AtomicLong();

        final Count acked = new Count();
        final Count failed = new Count();
        final Mean complete = new Mean();

        Output(String stream) {
            this.stream = stream;
            carriesData = carriesData(stream);
        }

        Map<String, Object> snapshot() {
            long count = emitted.get();
            return Map.of(
                    "stream", stream,
                    "emitted", count,
                    "transferred", Math.max(0, count + surplus.get()),
                    "acked", acked.get(),
                    "failed", failed.get(),
                    "complete", complete.snapshot());
        }
    }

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
    private final Map<String, Output> outputs = new ConcurrentHashMap<>();
    private final Map<Source, InputMeter> inputs = new ConcurrentHashMap<>();

    // The last found, which is nearly always the next wanted. Their fields are final, so a race does no harm.
    private @Nullable Output lastOutput;
    private @Nullable Found lastInput;

    ComponentMeter(String id, Taps taps) {
        this.id = id;
        this.taps = taps;
    }

    /** False for Storm's own streams, and for those on which Isobar's components signal. */
    static boolean carriesData(String stream) {
        return !stream.startsWith("__") && !stream.startsWith("isobar-");
    }

    /** Declares a wire into it, as Storm names it and as the drawing does, with its fields and those that it is grouped by. */
    InputMeter addInput(Source source, Source drawn, List<String> fields, List<String> groupedBy) {
        return inputs.computeIfAbsent(source, unused -> new InputMeter(this, source, drawn, fields, groupedBy, taps));
    }

    void emitted(String stream, int copies) {
        Output output = output(stream);
        output.emitted.increment();
        if (copies != 1) {
            output.surplus.addAndGet(copies - 1);
        }
    }

    void completed(String stream, long nanos, int weight) {
        Output output = output(stream);
        output.acked.increment();
        if (weight > 0 && output.carriesData) {
            output.complete.add(nanos, weight);
            settling.add(nanos, weight);
        }
    }

    void lost(String stream) {
        output(stream).failed.increment();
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

    Map<String, Object> snapshot() {
        boolean tapped = inputs.values().stream().anyMatch(InputMeter::isTapped);
        return Map.of(
                "id", id,
                "outputs", outputs.values().stream().map(Output::snapshot).toList(),
                "inputs",
                        inputs.values().stream()
                                .filter(input -> input.carriesData)
                                .map(InputMeter::snapshot)
                                .toList(),
                "executing", executing.snapshot(),
                "settling", settling.snapshot(),
                "keys", keys.snapshot(tapped));
    }

    private Output output(String stream) {
        Output output = lastOutput;
        if (output == null || !output.stream.equals(stream)) {
            output = outputs.computeIfAbsent(stream, Output::new);
            lastOutput = output;
        }
        return output;
    }
}
