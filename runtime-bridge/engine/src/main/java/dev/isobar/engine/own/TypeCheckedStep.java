package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a step of the user's or of a library in the worker, and checks what it emits against the drawing's streams and types. */
abstract class TypeCheckedStep<T extends Step> implements Step {
    private static final long serialVersionUID = 1;

    private final OwnClass<T> type;
    private final Outputs outputs;
    private transient @Nullable T step;

    TypeCheckedStep(OwnClass<T> type, Outputs outputs) {
        this.type = type;
        this.outputs = outputs;
        T sample = type.sample();
        type.expectStreams(sample.fields(), sample.namedStreams(), outputs);
    }

    /** Only after {@link #open}. */
    final T step() {
        return requireNonNull(step);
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
        step().apply(row, checked(out));
    }

    @Override
    public void finish(Output out) {
        step().finish(checked(out));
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
