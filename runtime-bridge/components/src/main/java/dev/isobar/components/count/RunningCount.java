package dev.isobar.components.count;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.engine.state.KeyedStep;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits each row's key with the number of rows that have had it so far. */
@SuppressWarnings("NullAway.Init") // restore() comes first.
public final class RunningCount implements KeyedStep {
    private static final long serialVersionUID = 1;

    private final List<String> key;
    private final String countField;
    private transient State state;
    private transient Table counts;

    public RunningCount(List<String> key, String countField) {
        this.key = List.copyOf(key);
        this.countField = countField;
    }

    @Override
    public List<String> fields() {
        return Stream.concat(key.stream(), Stream.of(countField)).toList();
    }

    @Override
    public void restore(State checkpoint) {
        state = checkpoint;
        counts = checkpoint.table("counts");
    }

    @Override
    public void apply(Row row, Arrival arrival, Output out) throws BadValueException {
        List<?> id = State.select(row, key);
        long before = counts.number(id, 0);
        if (before == 0) {
            state.requireRoom();
        }
        counts.put(id, List.of(before + 1));
        repeat(row, out);
    }

    @Override
    public void repeat(Row row, Output out) {
        List<@Nullable Object> values = row.select(key);
        values.add(counts.number(values, 0));
        out.emit(values);
    }
}
