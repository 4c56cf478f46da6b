package dev.isobar.api.window;

import dev.isobar.api.KeyedStep;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A step that emits a {@link Summary} of each key's rows whenever a window closes. */
public record WindowedStep(List<String> key, Windowing windowing, Summary summary) implements Serializable {
    public WindowedStep {
        boolean fits = switch (windowing.kind()) {
            case FIXED, WHOLE_INPUT -> true;
            case SESSIONS -> summary instanceof MergingSummary;
            case INTERVAL -> summary instanceof Pairing && windowing.isByEventTime();
        };
        if (!fits) {
            throw new IllegalArgumentException(
                    "Sessions need a MergingSummary, and an interval needs a Pairing and event time");
        }
    }

    public List<String> fields() {
        return summary.fields(key, windowing.fields());
    }

    public Map<String, List<String>> namedStreams() {
        return Map.of(KeyedStep.LATE, summary.input());
    }
}
