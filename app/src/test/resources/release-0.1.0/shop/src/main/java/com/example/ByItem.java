package com.example;

import java.util.List;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.WorkerTopologyContext;

public class ByItem implements CustomStreamGrouping {
    private final int letters;
    private List<Integer> tasks;

    public ByItem(int letters) {
        this.letters = letters;
    }

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targets) {
        tasks = targets;
    }

    @Override
    public List<Integer> chooseTasks(int task, List<Object> values) {
        return List.of(tasks.get(values.get(0).toString().chars().limit(letters).sum() % tasks.size()));
    }
}
