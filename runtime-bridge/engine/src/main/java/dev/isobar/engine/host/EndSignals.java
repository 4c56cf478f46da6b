package dev.isobar.engine.host;

import java.util.ArrayList;
import java.util.Set;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** The upstream tasks whose end signal a bolt still waits for. */
public final class EndSignals {
    private final Set<Integer> yetToEnd;

    public EndSignals(TopologyContext context) {
        yetToEnd = Streams.senders(context, Streams.END);
    }

    /** Forwards the end signal once every upstream task has sent it. */
    public void passOn(Tuple end, OutputCollector collector) {
        if (arrive(end.getSourceTask())) {
            collector.emit(Streams.END, end, new ArrayList<>());
        }
    }

    /** Notes one task's signal, and returns whether all have ended. */
    public boolean arrive(int task) {
        yetToEnd.remove(task);
        return yetToEnd.isEmpty();
    }
}
