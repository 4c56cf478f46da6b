package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.state.Hashes;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row and record id from a bolt's tuples. It caches each input's fields, which a Storm tuple looks up on every
 * call. Not thread-safe.
 */
public final class Inputs {
    /** A key in a component's config: its inputs in the drawing's order, each named as by {@link Streams#ofFused}. */
    public static final String ORDER = "isobar.inputs";

    /** {@code salt} is mixed into record ids if the same record can also arrive by another input. Otherwise it is 0. */
    private record Input(
            String component, String stream, boolean carriesRows, List<String> fields, boolean hasId, long salt) {}

    private final TopologyContext context;
    private final Map<GlobalStreamId, Input> known = new HashMap<>();
    private @Nullable Input last;

    public Inputs(TopologyContext context) {
        this.context = context;
    }

    public boolean isRow(Tuple tuple) {
        return of(tuple).carriesRows;
    }

    /** For a tuple that {@link #isRow}. The other methods are only for one that is no bundle. */
    public TupleRecords records(Tuple tuple) {
        Input input = of(tuple);
        if (Streams.isBundle(tuple)) {
            return new TupleRecords(context, tuple, input.fields, (Bundle) tuple.getValue(0), input.salt);
        }
        Bundle one = new Bundle(1);
        one.add(row(tuple).values(), id(tuple));
        return new TupleRecords(context, tuple, input.fields, one, 0);
    }

    public Row row(Tuple tuple) {
        Input input = of(tuple);
        return new Row(input.fields, tuple.getValues().subList(0, input.fields.size()));
    }

    /** The tuple's record id. Where two routes from one source meet, each route gives a different id. */
    public RecordId id(Tuple tuple) {
        Input input = of(tuple);
        if (input.hasId && tuple.getValue(input.fields.size()) instanceof RecordId id) {
            return input.salt == 0 || tuple instanceof RedrivenTuple.Reentered ? id : id.salted(input.salt);
        }
        return RecordId.unidentified(new Origin(input.component, 0));
    }

    private Input of(Tuple tuple) {
        if (last == null
                || !last.stream.equals(tuple.getSourceStreamId())
                || !last.component.equals(tuple.getSourceComponent())) {
            last = known.computeIfAbsent(tuple.getSourceGlobalStreamId(), this::describe);
        }
        return last;
    }

    private Input describe(GlobalStreamId arrivedBy) {
        GlobalStreamId stream = new GlobalStreamId(
                arrivedBy.get_componentId(),
                StreamNames.bundledIn(arrivedBy.get_streamId()).orElse(arrivedBy.get_streamId()));
        boolean rows = Streams.carriesRows(stream.get_streamId());
        List<String> fields = rows ? context.getComponentOutputFields(stream).toList() : List.of();
        boolean hasId = fields.contains(StreamNames.ORIGIN_FIELD);
        return new Input(
                stream.get_componentId(),
                arrivedBy.get_streamId(),
                rows,
                List.copyOf(fields.subList(0, fields.size() - (hasId ? 1 : 0))),
                hasId,
                hasId && meetsAnother(stream) ? salt(stream) : 0);
    }

    /**
     * Based on the input's index and not its name, so that a record in flight during a redeploy keeps its id when a card on
     * its route is renamed, added or fused.
     */
    private long salt(GlobalStreamId stream) {
        String id = stream.get_streamId();
        String name = id.contains("@") ? id : Streams.ofFused(stream.get_componentId(), id);
        String config = context.getComponentCommon(context.getThisComponentId()).get_json_conf();
        int place = Utils.parseJson(config).get(ORDER) instanceof List<?> drawn ? drawn.indexOf(name) : -1;
        return Hashes.of(place < 0 ? name : "input " + place);
    }

    private boolean meetsAnother(GlobalStreamId stream) {
        Set<String> upstream = upstream(stream.get_componentId(), new HashSet<>());
        return rowInputs(context.getThisComponentId())
                .filter(other -> !other.equals(stream))
                .anyMatch(other -> !Collections.disjoint(upstream, upstream(other.get_componentId(), new HashSet<>())));
    }

    private Set<String> upstream(String component, Set<String> found) {
        if (found.add(component)) {
            rowInputs(component).forEach(input -> upstream(input.get_componentId(), found));
        }
        return found;
    }

    private Stream<GlobalStreamId> rowInputs(String component) {
        return context.getSources(component).keySet().stream()
                .filter(input -> Streams.carriesRows(input.get_streamId()));
    }
}
