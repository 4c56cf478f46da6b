package dev.isobar.components.host;

import java.util.Set;
import org.apache.storm.task.TopologyContext;

/** The upstream tasks whose end signal a bolt still waits for. */
public final class Ends {
    private final Set<Integer> yetToEnd;

    public Ends(TopologyContext context) {
        yetToEnd = Streams.senders(context, Streams.END);
    }

    /** Notes one task's signal, and returns whether all have ended. */
    public boolean arrive(int task) {
        yetToEnd.remove(task);
        return yetToEnd.isEmpty();
    }
}
