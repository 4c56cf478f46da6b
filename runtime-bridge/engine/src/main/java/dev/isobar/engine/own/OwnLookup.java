package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a library's lookup against its declared streams and types. */
public final class OwnLookup implements Lookup {
    private static final long serialVersionUID = 1;

    private final OwnClass<Lookup> type;
    private final Outputs outputs;
    private transient @Nullable Lookup lookup;

    public OwnLookup(OwnClass<Lookup> type, Outputs outputs) {
        this.type = type;
        this.outputs = outputs;
        Lookup sample = type.sample();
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
        lookup = type.make(task.secrets());
        lookup.open(task);
    }

    @Override
    public void connect() throws IOException {
        requireNonNull(lookup).connect();
    }

    @Override
    public void fetch(Row row) throws IOException {
        requireNonNull(lookup).fetch(row);
    }

    @Override
    public void apply(Row row, Output out) throws Exception {
        requireNonNull(lookup).apply(row, checked(out));
    }

    @Override
    public void finish(Output out) {
        requireNonNull(lookup).finish(checked(out));
    }

    @Override
    public void close() throws IOException {
        if (lookup != null) {
            lookup.close();
        }
    }

    private Output checked(Output out) {
        return (stream, values) -> out.emit(stream, outputs.checked(stream, values));
    }
}
