package dev.isobar.api.window;

import dev.isobar.api.KeyedStep;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A step that emits a {@link Summary} of each key's rows whenever a window closes. */
public record WindowedStep(List<String> key, Windowing windowing, WindowFunction function) implements Serializable {
    public WindowedStep {
        boolean fits = switch (windowing.kind()) {
            case FIXED, WHOLE_INPUT ->
                function instanceof Summary
                        || windowing.size() == windowing.slices().length();
            case SESSIONS -> function instanceof MergingSummary;
            case INTERVAL -> function instanceof Pairing && windowing.isByEventTime();
        };
        if (!fits) {
            throw new IllegalArgumentException(
                    "Sessions need a MergingSummary, an interval needs a Pairing and event time, and a Pairing cannot slide");
        }
    }

    public List<String> fields() {
        return function.fields(key, windowing.fields());
    }

    public Map<String, List<String>> namedStreams() {
        return Map.of(KeyedStep.LATE, function.input());
    }
}
