package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the user's step against the drawing's streams and types. */
public final class OwnStep implements Step {
    private static final long serialVersionUID = 1;

    private final OwnClass<Step> type;
    private final Outputs outputs;

    private transient @Nullable Step step;

    public OwnStep(OwnClass<Step> type, Outputs outputs) {
        this.type = type;
        this.outputs = outputs;
        Step sample = type.sample();
        type.expectStreams(sample.fields(), sample.namedStreams(), outputs);
    }

    @Override
    public List<String> fields() {
        return outputs.fields();
    }

    @Override
    public Map<String, List<String>> namedStreams() {
        return outputs.namedStreams();
    }

    @Override
    public void open(Task task) throws IOException {
        step = type.make(task.secrets());
        step.open(task);
    }

    @Override
    public void apply(Row row, Output out) throws Exception {
        if (step instanceof Lookup lookup) {
            lookup.connect();
            lookup.fetch(row);
        }
        requireNonNull(step).apply(row, checked(out));
    }

    @Override
    public void finish(Output out) {
        requireNonNull(step).finish(checked(out));
    }

    @Override
    public void close() throws IOException {
        if (step != null) {
            step.close();
        }
    }

    private Output checked(Output out) {
        return (stream, values) -> out.emit(stream, outputs.checked(stream, values));
    }
}
