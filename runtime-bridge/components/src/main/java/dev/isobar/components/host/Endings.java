package dev.isobar.components.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Passes the end signal on once every task that feeds this one has sent it. */
final class Endings {
    private final OutputCollector collector;
    private final Set<Integer> tasksYetToEnd;

    Endings(TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        this.tasksYetToEnd = context.getThisSources().keySet().stream()
                .filter(input -> input.get_streamId().equals(Streams.END))
                .flatMap(input -> context.getComponentTasks(input.get_componentId()).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    void arrived(Tuple end) {
        tasksYetToEnd.remove(end.getSourceTask());
        if (tasksYetToEnd.isEmpty()) {
            collector.emit(Streams.END, end, new ArrayList<>());
        }
    }
}
