package dev.isobar.engine.own;

import java.util.List;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

/** Copies of tuples that Storm anchors to and acks as it would the original. */
final class Tuples {
    private Tuples() {}

    static Tuple withValues(Tuple tuple, GeneralTopologyContext context, List<Object> values) {
        TupleImpl copy = new TupleImpl(
                context,
                values,
                tuple.getSourceComponent(),
                tuple.getSourceTask(),
                tuple.getSourceStreamId(),
                tuple.getMessageId());
        if (tuple instanceof TupleImpl original && original.getProcessSampleStartTime() != null) {
            copy.setProcessSampleStartTime(original.getProcessSampleStartTime());
        }
        return copy;
    }
}
