package dev.isobar.components.step;

/**
 * The task that a source, step or sink runs in.
 *
 * @param run the same for every restart of one submitted topology, and different for the next submit
 * @param index this task's number among the component's {@code count} tasks, from 0
 */
public record Task(String run, String component, int index, int count, Secrets secrets) {
    /** The only task of a component that runs outside Storm, as in a check. */
    public static Task alone(String run) {
        return new Task(run, "", 0, 1, Secrets.NONE);
    }
}
