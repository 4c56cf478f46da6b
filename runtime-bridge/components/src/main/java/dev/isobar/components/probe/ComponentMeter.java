package dev.isobar.components.probe;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One component's counts in one executor. Any thread may count, since a bolt may emit and ack on its own. */
final class ComponentMeter {
    /** For the acks of a spout whose message ids do not tell their stream. */
    static final String UNKNOWN_STREAM = "";

    private static final class Output {
        final String stream;
        final boolean carriesData;
        final AtomicLong emitted = new AtomicLong();

        /** Transfers less emits, which with one reader stays 0 and costs nothing. */
        final AtomicLong surplus = new AtomicLong();

        final AtomicLong acked = new AtomicLong();
        final AtomicLong failed = new AtomicLong();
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

    final String id;
    final Histogram executing = new Histogram();

    /** From an emit to its completion, or from an execute to its ack. Storm times these, for its sample only. */
    final Histogram settling = new Histogram();

    final HotKeys keys = new HotKeys();

    /** Whether its bolt has fused steps, each with a {@link StepMeter}. It is set before the first tuple. */
    boolean metersItself;

    private final Taps taps;
    private final Map<String, Output> outputs = new ConcurrentHashMap<>();
    private final Map<Source, InputMeter> inputs = new ConcurrentHashMap<>();

    // The last found, which is nearly always the next wanted. Their fields are final, so a race does no harm.
    private @Nullable Output lastEmitted;
    private @Nullable Output lastCompleted;
    private @Nullable InputMeter lastInput;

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
        Output output = lastEmitted;
        if (output == null || !output.stream.equals(stream)) {
            output = output(stream);
            lastEmitted = output;
        }
        output.emitted.incrementAndGet();
        if (copies != 1) {
            output.surplus.addAndGet(copies - 1);
        }
    }

    /** The latency is below 0 outside Storm's sample. */
    void completed(String stream, long millis) {
        Output output = lastCompleted;
        if (output == null || !output.stream.equals(stream)) {
            output = output(stream);
            lastCompleted = output;
        }
        output.acked.lazySet(output.acked.getPlain() + 1);
        if (millis >= 0 && output.carriesData) {
            output.complete.add(TimeUnit.MILLISECONDS.toNanos(millis), 1);
            settling.add(TimeUnit.MILLISECONDS.toNanos(millis), 1);
        }
    }

    void lost(String stream) {
        output(stream).failed.incrementAndGet();
    }

    InputMeter input(String component, String stream) {
        InputMeter input = lastInput;
        if (input == null || !input.stream.equals(stream) || !input.component.equals(component)) {
            Source source = new Source(component, stream);
            input = inputs.get(source);
            input = input == null ? addInput(source, source, List.of(), List.of()) : input;
            lastInput = input;
        }
        return input;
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
        Output known = outputs.get(stream);
        return known == null ? outputs.computeIfAbsent(stream, Output::new) : known;
    }
}
