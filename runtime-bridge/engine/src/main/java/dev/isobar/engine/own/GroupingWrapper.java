package dev.isobar.engine.own;

import java.util.List;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.grouping.LoadAwareCustomStreamGrouping;
import org.apache.storm.grouping.LoadMapping;
import org.apache.storm.task.WorkerTopologyContext;

/**
 * Hides the record id from a user's grouping. A grouping that hashes all values would otherwise send equal tuples to
 * different tasks.
 */
record GroupingWrapper(CustomStreamGrouping grouping) implements LoadAwareCustomStreamGrouping {
    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targets) {
        grouping.prepare(context, stream, targets);
    }

    @Override
    public List<Integer> chooseTasks(int task, List<Object> values) {
        return grouping.chooseTasks(task, values.subList(0, values.size() - 1));
    }

    @Override
    public void refreshLoad(LoadMapping load) {
        if (grouping instanceof LoadAwareCustomStreamGrouping aware) {
            aware.refreshLoad(load);
        }
    }
}
