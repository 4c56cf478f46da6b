package dev.isobar.cluster.failure;

/** A rebalance asked for more executors than a component has tasks. Only a redeploy can add tasks. */
public final class TaskCeilingException extends ClusterException {
    private final int tasks;

    public TaskCeilingException(String component, int tasks, int executors) {
        super("\"%s\" cannot have %d executors: the most is %d, its number of tasks. Redeploy it with more tasks."
                .formatted(component, executors, tasks));
        this.tasks = tasks;
    }

    /** The component's number of tasks, which is the most executors that it can have. */
    public int tasks() {
        return tasks;
    }
}
