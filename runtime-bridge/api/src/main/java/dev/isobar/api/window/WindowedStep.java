package dev.isobar.api.window;

import dev.isobar.api.KeyedStep;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A step that emits a {@link Summary} of each key's rows whenever a window closes. */
public record WindowedStep(List<String> key, Windowing windowing, Summary summary) implements Serializable {
    public List<String> fields() {
        return summary.fields(key, windowing.fields());
    }

    public Map<String, List<String>> namedStreams() {
        return Map.of(KeyedStep.LATE, summary.input());
    }
}
