package dev.isobar.engine.host;

import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.List;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

/** The records of a tuple that a bolt has received: one, or those of a {@link Bundle}. */
public final class TupleRecords {
    /** How many records are fetched from memory together. */
    public static final int LOOK_AHEAD = 64;

    private final TopologyContext context;
    private final Tuple tuple;
    private final List<String> fields;
    private final Bundle records;
    private final long salt;

    TupleRecords(TopologyContext context, Tuple tuple, List<String> fields, Bundle records, long salt) {
        this.context = context;
        this.tuple = tuple;
        this.fields = fields;
        this.records = records;
        this.salt = salt;
    }

    /** What outputs are anchored to, and what is acked for all the records. */
    public Tuple tuple() {
        return tuple;
    }

    public int size() {
        return records.size();
    }

    /** Call before each record, in their order. Returns how many records it has fetched from here on, which is most often 0. */
    public int prefetch(int index) {
        if (index % LOOK_AHEAD != 0 || size() == 1) {
            return 0;
        }
        int to = Math.min(size(), index + LOOK_AHEAD);
        records.prefetch(index, to);
        return to - index;
    }

    public Row row(int index) {
        return new Row(fields, records.values(index));
    }

    public RecordId id(int index) {
        return records.id(index).salted(salt);
    }

    /** The tuple that one record would have been, for a trace of it. */
    public Tuple alone(int index) {
        return StreamNames.bundledIn(tuple.getSourceStreamId())
                .<Tuple>map(stream -> new TupleImpl(
                        context,
                        Streams.tuple(records.values(index), records.id(index)),
                        tuple.getSourceComponent(),
                        tuple.getSourceTask(),
                        stream,
                        tuple.getMessageId()))
                .orElse(tuple);
    }
}
