package dev.isobar.engine.own;

import java.util.List;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;

/** Copies of tuples that Storm anchors to and acks as it would the original. */
final class Tuples {
    private Tuples() {}

    static Tuple copy(Tuple tuple, GeneralTopologyContext context, List<Object> values, MessageId id) {
        TupleImpl copy = new TupleImpl(
                context, values, tuple.getSourceComponent(), tuple.getSourceTask(), tuple.getSourceStreamId(), id);
        if (tuple instanceof TupleImpl original && original.getProcessSampleStartTime() != null) {
            copy.setProcessSampleStartTime(original.getProcessSampleStartTime());
        }
        return copy;
    }
}
