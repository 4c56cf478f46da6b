package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Takes a bolt's tuples apart. A tuple looks its fields up anew each time it is asked. For one thread at a time. */
public final class Inputs {
    private record Input(
            String component, String stream, boolean carriesRows, List<String> fields, boolean hasOrigin) {}

    private final Map<GlobalStreamId, Input> known = new HashMap<>();
    private @Nullable Input last;

    public boolean isRow(Tuple tuple) {
        return of(tuple).carriesRows;
    }

    public Row row(Tuple tuple) {
        Input input = of(tuple);
        return new Row(input.fields, tuple.getValues().subList(0, input.fields.size()));
    }

    public String origin(Tuple tuple) {
        Input input = of(tuple);
        // The user's own code passes on no origin, so the trail starts again there.
        return input.hasOrigin ? tuple.getString(input.fields.size()) : new Origin(input.component, 0).toString();
    }

    Trail trail(Tuple tuple) {
        return new Trail(origin(tuple), tuple.getSourceTask());
    }

    private Input of(Tuple tuple) {
        if (last == null
                || !last.stream.equals(tuple.getSourceStreamId())
                || !last.component.equals(tuple.getSourceComponent())) {
            last = known.computeIfAbsent(tuple.getSourceGlobalStreamId(), unused -> describe(tuple));
        }
        return last;
    }

    private static Input describe(Tuple tuple) {
        boolean rows = Streams.carriesRows(tuple.getSourceStreamId());
        List<String> fields = rows ? tuple.getFields().toList() : List.of();
        boolean hasOrigin = fields.contains(Streams.ORIGIN);
        return new Input(
                tuple.getSourceComponent(),
                tuple.getSourceStreamId(),
                rows,
                List.copyOf(fields.subList(0, fields.size() - (hasOrigin ? 1 : 0))),
                hasOrigin);
    }
}
